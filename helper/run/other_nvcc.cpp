#include "run/other_nvcc.hpp"

#include "build_check/build_check_message.hpp"
#include "messages/terms.hpp"
#include "select/version_rules.hpp"

namespace cuda_pathfinder::core {

std::optional<Failure> check_calling_nvcc(Inventory& inventory, const BuildCommand& command, const BuildSettings& settings) {
  // nvcc sets this to its own directory.
  const std::string directory = settings.machine.variable("_HERE_");
  const Selection& selection = settings.request.earlier;
  const SelectedFile* selected = selection.file_of("nvcc");
  const std::string nvcc = real_path(under(directory, "nvcc"));
  const Strings macros = values_of(command.flags, Flag::Meaning::definition);
  const auto number_of = [&](const std::string& start) {
    const std::string* macro = first_where(macros, [&](const std::string& each) { return starts_with(each, start); });
    return macro != nullptr ? macro->substr(start.size()) : "";
  };
  const Version release = Version::parse(number_of("__CUDACC_VER_MAJOR__=") + "." + number_of("__CUDACC_VER_MINOR__="));
  if (directory.empty() || !release.has_minor() || release.agrees_with(selection.cuda) ||
      (selected != nullptr && same_file(nvcc, selected->path))) {
    return std::nullopt;
  }
  Failure failure{"no_matching_compiler",
                  {"The build runs " + nvcc + " (CUDA " + release.text() + "), but CUDA " + selection.cuda.text() + " is selected."},
                  settings.ways_to_nvcc};
  if (selected != nullptr) {
    failure.advice = {"have the build run \"$CUDA_HOME/bin/nvcc\", or a plain nvcc."};
  }
  failure.advice.push_back(way_to_select(*inventory.examine(component_named("nvcc"), FileKind::tool, nvcc).install));
  return release.has_same_major_as(selection.cuda) ? unless_mismatch_is_allowed(inventory, failure) : failure;
}

} // namespace cuda_pathfinder::core
