#include "run/other_nvcc.hpp"

#include "build_check/build_check_message.hpp"
#include "find/inventory.hpp"

namespace cuda_pathfinder::core {

std::vector<Failure> check_calling_nvcc(const BuildStep& step, const BuildCommand& command,
                                        const BuildSettings& settings) {
  // nvcc sets this to its own directory.
  const std::string directory = settings.machine.variable("_HERE_");
  const Selection& selection = settings.request.earlier;
  const SelectedFile* selected = selection.file_of("nvcc");
  const std::string nvcc = real_path(under(directory, "nvcc"));
  if (!step.is_judged || directory.empty() || !is_file(nvcc) ||
      (selected != nullptr && same_file(nvcc, selected->path))) {
    return {};
  }
  Inventory inventory(settings.machine, settings.request);
  const Artifact& other = inventory.examine(component_named("nvcc"), FileKind::tool, nvcc);
  const Strings macros = values_of(command.flags, Flag::Meaning::definition);
  const auto number_of = [&](const std::string& start) {
    const std::string* macro = first_where(macros, [&](const std::string& each) { return starts_with(each, start); });
    return macro != nullptr ? macro->substr(start.size()) : "";
  };
  const Version release =
      step.kind == BuildStep::Kind::link
          ? other.cuda
          : Version::parse(number_of("__CUDACC_VER_MAJOR__=") + "." + number_of("__CUDACC_VER_MINOR__="));
  if (!release.has_minor() || release.agrees_with(selection.cuda)) {
    return {};
  }
  Failure failure{"no_matching_compiler",
                  {"The build runs " + nvcc + " (CUDA " + release.text() + "), but CUDA " + selection.cuda.text() +
                   " is selected."},
                  settings.ways_to_nvcc};
  if (selected != nullptr) {
    failure.advice = {
        "have the build run a plain nvcc, or \"$CUDA_HOME/bin/nvcc\". For many Makefiles: make NVCC=nvcc"};
  }
  failure.advice.push_back(way_to_select(*other.install));
  const bool is_allowed = release.has_same_major_as(selection.cuda) && settings.request.allow_mismatch;
  return is_allowed ? std::vector<Failure>() : std::vector{failure};
}

} // namespace cuda_pathfinder::core
