#include "cli/write_toolkit.hpp"

#include "cli/usage_error.hpp"
#include "plan/driver_stub.hpp"

#include <cstdlib>

namespace cuda_pathfinder::core {
namespace {

constexpr std::string_view scratch_marker = ".cuda-pathfinder-";

bool holds_tree(const std::string& directory, const ToolkitTree& tree) {
  const std::optional<TreeManifest> manifest = TreeManifest::read(directory);
  if (!manifest || manifest->identity != tree.manifest.identity) {
    return false;
  }
  // Someone may have removed a part of it.
  const auto exists = [&](const auto& entry) { return is_link(under(directory, entry.first)); };
  return std::all_of(tree.target_by_link.begin(), tree.target_by_link.end(), exists);
}

long long nanoseconds_now() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

/// Removes what killed processes have left. Each such directory has the time of its making in its name.
void remove_old_scratch_directories(const std::string& directory) {
  const long long limit = nanoseconds_now() - std::chrono::nanoseconds(std::chrono::minutes(10)).count();
  const std::string start = name_of(directory) + std::string(scratch_marker);
  for (const std::string& name : list_directory(parent_of(directory))) {
    if (starts_with(name, start) && std::strtoll(name.c_str() + start.size(), nullptr, 10) < limit) {
      remove_directory(under(parent_of(directory), name));
    }
  }
}

bool fill_directory(const ToolkitTree& tree, const std::string& directory) {
  bool is_written = write_file(under(directory, tree_manifest_name), tree.manifest.text());
  for (const auto& [path, content] : tree.content_by_file) {
    is_written = is_written && write_file(under(directory, path), content);
  }
  for (const auto& [path, header] : tree.header_by_stub) {
    is_written = is_written && write_file(under(directory, path), make_driver_stub(*header, tree.target));
  }
  for (const auto& [path, target] : tree.target_by_link) {
    is_written = is_written && make_link(under(directory, path), target);
  }
  return is_written;
}

bool move_into_place(const ToolkitTree& tree, const std::string& scratch, const std::string& directory) {
  // Another process may be doing the same, and may come first at any step.
  constexpr int most_attempts = 5;
  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    if (rename_path(scratch, directory) || holds_tree(directory, tree)) {
      return true;
    }
    if (TreeManifest::read(directory) && rename_path(directory, scratch + "-old")) {
      const bool is_moved = rename_path(scratch, directory);
      remove_directory(scratch + "-old");
      if (is_moved) {
        return true;
      }
    }
  }
  return false;
}

} // namespace

bool write_toolkit_tree(const ToolkitTree& tree, const std::string& directory) {
  if (holds_tree(directory, tree)) {
    return true;
  }
  const bool is_in_use = is_file(directory) || !list_directory(directory).empty();
  if (is_in_use && !TreeManifest::read(directory)) {
    throw UsageError(directory + " exists, and is not a tree that cuda-pathfinder has written. Name a new directory.");
  }
  remove_old_scratch_directories(directory);
  const std::string scratch = directory + std::string(scratch_marker) + std::to_string(nanoseconds_now());
  const bool is_written = fill_directory(tree, scratch) && move_into_place(tree, scratch, directory);
  remove_directory(scratch);
  return is_written;
}

} // namespace cuda_pathfinder::core
