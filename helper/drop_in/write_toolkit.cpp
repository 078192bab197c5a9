#include "drop_in/write_toolkit.hpp"

#include "base/directory_trees.hpp"
#include "base/usage_error.hpp"
#include "drop_in/tree_files.hpp"
#include "pin/driver_stub.hpp"
#include "platform/file_lock.hpp"

#include <chrono>

namespace cuda_pathfinder::core {
namespace {

bool holds_tree(const std::string& directory, const ToolkitTree& tree) {
  // Someone may have removed a part of it.
  const auto are_there = [&](const auto& entries) {
    return std::all_of(entries.begin(), entries.end(), [&](const auto& entry) {
      return is_link(under(directory, entry.first)) || is_file(under(directory, entry.first));
    });
  };
  const std::optional<TreeManifest> manifest = TreeManifest::read(directory);
  return manifest && manifest->identity == tree.manifest.identity && are_there(tree.target_by_link) &&
         are_there(tree.content_by_file) && are_there(tree.header_by_stub);
}

/// Each step is recorded before it is taken, and the manifest comes last.
bool update_tree(const ToolkitTree& tree, const std::string& directory, const TreeFiles& recorded) {
  std::map<std::string, std::string> content_by_file = tree.content_by_file;
  for (const auto& [file, header] : tree.header_by_stub) {
    content_by_file[file] = make_driver_stub(*header, tree.target);
  }
  const std::string manifest = tree.manifest.text();
  TreeFiles wanted{{std::string(tree_manifest_name), content_fingerprint(manifest, manifest.size())}};
  for (const auto& [file, content] : content_by_file) {
    wanted[file] = content_fingerprint(content, content.size());
  }
  for (const auto& [file, target] : tree.target_by_link) {
    wanted[file] = digest(target);
  }

  const TreeChanges changes = plan_tree_changes(present_tree_files(directory), recorded, wanted);
  if (!changes.in_the_way.empty()) {
    throw files_in_the_way("the toolkit tree", directory, changes.in_the_way);
  }
  const std::string record = under(directory, tree_record_name);
  if (!write_file(record, tree_record_text(recorded))) {
    return false;
  }
  remove_files_below(directory, changes.to_remove);
  bool is_written = write_file(record, tree_record_text(wanted));
  for (const auto& [file, content] : content_by_file) {
    is_written = is_written && (has(changes.users_files, file) || write_file(under(directory, file), content));
  }
  for (const auto& [file, target] : tree.target_by_link) {
    const std::string link = under(directory, file);
    is_written =
        is_written && (has(changes.users_files, file) || link_target(link) == target || make_link(link, target));
  }
  const std::string name(tree_manifest_name);
  return is_written && (has(changes.users_files, name) || write_file(under(directory, name), manifest));
}

/// Makes the tree in a neighbour of `directory`, and renames that. It fails if another process comes first.
bool make_new_tree(const ToolkitTree& tree, const std::string& directory) {
  const std::chrono::nanoseconds now = std::chrono::system_clock::now().time_since_epoch();
  const std::string start = directory + ".cuda-pathfinder-";
  // Killed processes leave such neighbours, each with the time of its making in its name.
  for (const std::string& left : list_matching(parent_of(directory), {name_of(start), Placeholder::any_version})) {
    const std::chrono::nanoseconds made{std::strtoll(left.c_str() + start.size(), nullptr, 10)};
    if (now - made > std::chrono::minutes(10) && now - made < std::chrono::hours(24 * 365)) {
      remove_toolkit_tree(left);
    }
  }
  const std::string scratch = start + std::to_string(now.count());
  const bool is_made = update_tree(tree, scratch, {}) && rename_path(scratch, directory);
  remove_toolkit_tree(scratch);
  return is_made;
}

} // namespace

bool write_toolkit_tree(const ToolkitTree& tree, const std::string& directory) {
  if (holds_tree(directory, tree) || (file_type(directory) == FileType::missing && make_new_tree(tree, directory))) {
    return true;
  }
  if (file_type(directory) == FileType::missing) {
    return false;
  }
  const FileLock lock(is_directory(directory) ? directory : "", [] {});
  const std::optional<TreeFiles> recorded = recorded_tree_files(directory);
  const Strings names = list_directory(directory);
  if (!is_directory(directory) || (!recorded && !names.empty() && names != Strings{"lost+found"})) {
    throw UsageError(directory + " exists, and is not a tree that cuda-pathfinder has written. Name a new directory.");
  }
  return update_tree(tree, directory, recorded.value_or(TreeFiles()));
}

void remove_toolkit_tree(const std::string& directory) {
  if (const std::optional<TreeFiles> recorded = recorded_tree_files(directory)) {
    remove_files_below(directory, plan_tree_changes(present_tree_files(directory), *recorded, {}).to_remove);
    remove_file(under(directory, tree_record_name));
    remove_file(directory);
  }
}

} // namespace cuda_pathfinder::core
