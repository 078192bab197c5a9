#include "select/path_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

Strings texts_unfit_for(PathUse use) {
  Strings tokens{"$ORIGIN", "${ORIGIN}", "$LIB", "${LIB}", "$PLATFORM", "${PLATFORM}"};
  switch (use) {
  case PathUse::run_path:
    append(tokens, {":", ","});
    return tokens;
  case PathUse::search_path:
    append(tokens, {":", ";"});
    return tokens;
  case PathUse::cmake:
    return {";", "$<", "$(", "\\", "|"};
  case PathUse::nvcc: // it puts its directory into PATH, and between double quotes for a shell
    return {":", "$", "`", "\"", "\\"};
  case PathUse::pkg_config: // it prints these without escapes
    return {"$", "(", ")"};
  }
  return {};
}

std::optional<Failure> check_characters(const Inventory& inventory, const ResolvedComponent& resolved) {
  const Request& request = inventory.request;
  // CMake makes a run path of its own, even if we do not pin.
  if (!inventory.machine.target.windows() && (request.rpath != RpathMode::none || request.for_cmake)) {
    for (const std::string& file : resolved.loaded_files()) {
      if (std::optional<Failure> failure = check_path(parent_of(file), PathUse::run_path)) {
        return failure;
      }
    }
  }
  if (request.for_cmake) {
    Artifacts files = resolved.files();
    append(files, resolved.headers.optional);
    for (const Artifact* file : files) {
      if (std::optional<Failure> failure = check_path(file->directory(), PathUse::cmake)) {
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
      return failure::duplicate_library(file, other->second);
    }
  }
  for (const std::string& file : files) {
    file_by_name.emplace(name_of(file), file);
  }
  return std::nullopt;
}

} // namespace

std::optional<Failure> check_path(const std::string& path, PathUse use) {
  for (const std::string& text : texts_unfit_for(use)) {
    if (contains(path, text)) {
      return failure::unsupported_path(path, use, "\"" + text + "\"");
    }
  }
  if (use == PathUse::cmake && std::count(path.begin(), path.end(), '[') != std::count(path.begin(), path.end(), ']')) {
    return failure::unsupported_path(path, use, "an unpaired bracket");
  }
  if ((use == PathUse::cmake || use == PathUse::pkg_config) && has_any(path, is_control_character)) {
    return failure::unsupported_path(path, use, "a control character");
  }
  return std::nullopt;
}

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
