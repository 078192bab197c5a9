#include "build_check/unseen_compiles.hpp"

#include "drop_in/project_needs.hpp"
#include "guard/table.hpp"
#include "select/version_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

const Artifact* headers_of_other_release(Inventory& everything, const Version& cuda) {
  const Component& runtime = component_named("cudart");
  for (const Source& source : everything.search_order.sources()) {
    for (const Place& place : everything.search_order.places(source, runtime)) {
      for (const Artifact* header : everything.candidates(runtime, FileKind::header, place)) {
        if (header->cuda.known() && !header->cuda.agrees_with(cuda)) {
          return header;
        }
      }
    }
  }
  return nullptr;
}

} // namespace

std::string project_of(const std::string& file, const std::string& directory) {
  for (const std::string& ancestor : directory_and_ancestors(parent_of(real_path(file)))) {
    if (has_any(Strings{"pyvenv.cfg", "conda-meta", "_cuda_pathfinder"},
                [&](const std::string& mark) { return file_type(under(ancestor, mark)) != FileType::missing; })) {
      return {};
    }
    if (is_within(real_path(directory), ancestor)) {
      return ancestor == real_path(directory) || is_project_directory(ancestor) ? ancestor : "";
    }
  }
  return {};
}

bool is_built_by_project(const UnseenInput& input, const std::string& directory) {
  if (!is_one_of(extension_of(input.file), {"a", "rlib"}) && !is_shared_library_name(input.file)) {
    return input.has_bitcode || !input.sources.empty();
  }
  const std::string project = project_of(input.file, directory);
  if (project.empty() || input.has_bitcode) {
    return !project.empty();
  }
  // The link may be in a build directory, with the sources above it.
  const Strings ancestors = directory_and_ancestors(project);
  Strings directories = all_where(ancestors, is_project_directory);
  add_unique(directories, project);
  return has_any(scan_project(directories).sources, [&](const std::string& name) {
    return !starts_with(extension_of(name), "h") && has(input.sources, name.substr(0, name.find('.')));
  });
}

std::vector<Failure> check_unseen_compiles(Inventory& inventory, const Strings& inputs, std::vector<UnseenInput> unseen,
                                           const BuildSettings& settings) {
  const std::string& directory = inventory.machine.working_directory;
  // A shared library that has a guard checks itself.
  for (const std::string& library : all_where(inputs, is_shared_library_name)) {
    if (!project_of(library, directory).empty() && GuardTable::place_in(library).size == 0) {
      if (const std::optional<UnseenInput> found = unseen_in(library, settings)) {
        unseen.push_back(*found);
      }
    }
  }
  if (unseen.empty()) {
    return {};
  }
  // The options of `run` have limited our own search, but not that of a compiler.
  const Request unlimited = request_for({}, inventory.machine);
  Inventory everything(inventory.machine, unlimited);
  const Version cuda = inventory.request.earlier.cuda.release();
  const Artifact* other = headers_of_other_release(everything, cuda);
  const UnseenInput* own = other == nullptr ? nullptr : first_where(unseen, [&](const UnseenInput& input) {
    return is_built_by_project(input, directory);
  });
  if (own == nullptr) {
    return {};
  }
  const Failure failure{
      "unseen_compile",
      {"It uses " + own->file + ", whose compile `run` has not seen, or whose code was changed afterwards.",
       "That may have read " + other->directory() + " (CUDA " + other->cuda.release().text() +
           "), but the build selected CUDA " + cuda.text() + "."},
      {"if it is from before `run`, clean the build, as with `make clean`, and build again.",
       "if the build names a compiler by its full path, give the name alone, in CC, CXX or nvcc's -ccbin. Then clean "
       "the build."}};
  return !other->cuda.has_same_major_as(cuda) || unless_mismatch_is_allowed(inventory, failure)
             ? std::vector{failure}
             : std::vector<Failure>();
}

} // namespace cuda_pathfinder::core
