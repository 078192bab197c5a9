#include "build_check/unseen_compiles.hpp"

#include "drop_in/project_needs.hpp"
#include "select/version_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

/// A compiler knows nothing of the options that have limited our own search.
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

bool is_built_by_project(const std::string& file, const std::string& directory) {
  if (ends_with(file, ".o")) {
    return true;
  }
  for (const std::string& ancestor : directory_and_ancestors(parent_of(real_path(file)))) {
    // The last is in a build directory that has our CMake package, and so its own check.
    if (has_any(Strings{"pyvenv.cfg", "conda-meta", "_cuda_pathfinder"},
                [&](const std::string& mark) { return file_type(under(ancestor, mark)) != FileType::missing; })) {
      return false;
    }
    if (is_within(real_path(directory), ancestor)) {
      return ancestor == real_path(directory) || is_project_directory(ancestor);
    }
  }
  return false;
}

std::vector<Failure> check_unseen_compiles(Inventory& inventory, const std::vector<UnseenInput>& unseen) {
  const UnseenInput* own = first_where(unseen, [&](const UnseenInput& input) {
    return input.is_of_c_family && is_built_by_project(input.file, inventory.machine.working_directory);
  });
  if (own == nullptr) {
    return {};
  }
  const Version cuda = inventory.request.earlier.cuda.release();
  const Request unlimited = request_for({}, inventory.machine);
  Inventory everything(inventory.machine, unlimited);
  const Artifact* other = headers_of_other_release(everything, cuda);
  if (other == nullptr) {
    return {};
  }
  const Failure failure{
      "compiled_for_other_library",
      {"It uses " + own->file + ", whose compile `run` has not seen.",
       "That may have read " + other->directory() + " (CUDA " + other->cuda.release().text() +
           "), but the build selected CUDA " + cuda.text() + "."},
      {"clean the build, as with `make clean`, and build again under `run`. If it names a compiler by its full path, "
       "leave the directory out, as in: make CC=clang"}};
  return !other->cuda.has_same_major_as(cuda) || unless_mismatch_is_allowed(inventory, failure)
             ? std::vector{failure}
             : std::vector<Failure>();
}

} // namespace cuda_pathfinder::core
