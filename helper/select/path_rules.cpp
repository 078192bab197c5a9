#include "select/path_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

using PathLimit = failure::UnsupportedPath::Limit;

std::optional<Failure> check_fit_for_run_path(const std::string& directory) {
  for (const char* characters : {":", ",", "$ORIGIN", "${ORIGIN}", "$LIB", "${LIB}", "$PLATFORM", "${PLATFORM}"}) {
    if (contains(directory, characters)) {
      return Failure(failure::UnsupportedPath{directory, PathLimit::run_path, characters});
    }
  }
  return std::nullopt;
}

std::optional<Failure> check_fit_for_cmake(const Artifact& artifact) {
  const std::string& path = artifact.file;
  for (const char* characters : {";", "$<", "$(", "\\", "|"}) {
    if (contains(path, characters)) {
      return Failure(failure::UnsupportedPath{artifact.directory(), PathLimit::cmake, characters});
    }
  }
  if (std::count(path.begin(), path.end(), '[') != std::count(path.begin(), path.end(), ']')) {
    return Failure(failure::UnsupportedPath{artifact.directory(), PathLimit::cmake_unpaired_bracket});
  }
  if (std::any_of(path.begin(), path.end(), is_control_character)) {
    return Failure(failure::UnsupportedPath{artifact.directory(), PathLimit::cmake_control_character});
  }
  return std::nullopt;
}

std::optional<Failure> check_characters(const Inventory& inventory, const ResolvedComponent& resolved) {
  const Request& request = inventory.request;
  // CMake makes a run path of its own, even if we do not pin.
  if (!inventory.machine.target.windows() && (request.rpath != RpathMode::none || request.for_cmake)) {
    for (const std::string& file : resolved.loaded_files()) {
      if (std::optional<Failure> failure = check_fit_for_run_path(parent_of(file))) {
        return failure;
      }
    }
  }
  if (request.for_cmake) {
    Artifacts files = resolved.closure.files;
    append(files, resolved.headers.required);
    append(files, resolved.headers.optional);
    for (const Artifact* file : files) {
      if (std::optional<Failure> failure = check_fit_for_cmake(*file)) {
        return failure;
      }
    }
  }
  return std::nullopt;
}

/// Adds `files` to `file_by_name`, unless one of their names belongs to another file already.
std::optional<Failure> claim_file_names(const Strings& files, std::map<std::string, std::string>& file_by_name) {
  for (const std::string& file : files) {
    const auto other = file_by_name.find(name_of(file));
    if (other != file_by_name.end() && !same_file(other->second, file)) {
      return Failure(failure::DuplicateLibrary{file, other->second});
    }
  }
  for (const std::string& file : files) {
    file_by_name.emplace(name_of(file), file);
  }
  return std::nullopt;
}

} // namespace

void reject_unusable_paths(const Inventory& inventory, std::vector<ResolvedComponent>& components) {
  std::map<std::string, std::string> file_by_name;
  for (ResolvedComponent& resolved : components) {
    if (resolved.found()) {
      resolved.failure = check_characters(inventory, resolved);
    }
    if (resolved.found()) {
      resolved.failure = claim_file_names(resolved.loaded_files(), file_by_name);
    }
  }
}

} // namespace cuda_pathfinder::core
