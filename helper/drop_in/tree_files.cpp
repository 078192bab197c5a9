#include "drop_in/tree_files.hpp"

#include "base/directory_trees.hpp"
#include "base/files.hpp"
#include "binary/elf_writer.hpp"
#include "catalog/catalog.hpp"
#include "installs/tree_manifest.hpp"
#include "installs/wheel_names.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::string_view tree_record_first_line = "cuda-pathfinder files of a toolkit tree, format 1";

/// Version 1.0 kept no record. It wrote two kinds of file, links of a fixed form within the tree, and links to the
/// selected install, to fetched wheels and to the install of nvcc. Each of those is named after its target.
bool is_as_version_1_0_wrote(const std::string& directory, const std::string& file, Strings installs) {
  const std::string path = under(directory, file);
  const std::string target = link_target(path);
  if (target.empty()) {
    const std::string text = read_start(path, 100);
    const Version version = Version::parse(text.substr(std::min(text.find_first_of("123456789"), text.size())));
    return file == tree_manifest_name || (parent_of(file) == "lib64/stubs" && is_written_elf(path)) ||
           (file == "version.json" && text == R"({"cuda": {"version": ")" + version.text() + "\"}}\n");
  }
  if (!is_absolute(target)) {
    const std::string to_root = join(Strings(split(file, "/").size() - 1, ".."), "/");
    return (file == "lib" && target == "lib64") || target == under(to_root, name_of(file));
  }
  if (name_of(file).substr(0, name_of(file).find('.')) != name_of(target).substr(0, name_of(target).find('.'))) {
    return false;
  }
  for (const std::string& platform : list_directory(under(directory, "targets"))) {
    if (is_link(under(directory, "targets/" + platform + "/bin"))) {
      installs.push_back(parent_of(parent_of(link_target(under(directory, "bin/nvcc")))));
    }
  }
  const Strings above = directory_and_ancestors(target);
  return has_any(above, [&](const std::string& each) { return has(installs, each) || is_fetched_site(each); });
}

std::string fingerprint_in(const TreeFiles& files, std::string_view file) {
  const auto entry = files.find(std::string(file));
  return entry == files.end() ? "" : entry->second;
}

} // namespace

TreeFiles present_tree_files(const std::string& directory) {
  Strings names{"bin", "extras", "include", "lib", "lib64", "nvvm", "targets", "version.json"};
  names.emplace_back(tree_manifest_name);
  for (const Package& package : all_packages()) {
    if (package.in_toolkit() && !package.subdirectories.empty()) {
      add_unique(names, split(package.subdirectories.front(), "/").front());
    }
  }
  TreeFiles present;
  for (const std::string& name : names) {
    if (const std::string path = under(directory, name); is_link(path) || is_file(path)) {
      present[name] = file_fingerprint(path);
    } else {
      for (const std::string& file : files_below(path)) {
        present[under(name, file)] = file_fingerprint(under(path, file));
      }
    }
  }
  return present;
}

std::optional<TreeFiles> recorded_tree_files(const std::string& directory) {
  TreeFiles recorded;
  if (const Strings record = lines(read_start(under(directory, tree_record_name), 16U << 20U));
      !record.empty() && record.front() == tree_record_first_line) {
    for (auto line = record.begin() + 1; line != record.end(); ++line) {
      recorded[line->substr(line->find(' ') + 1)] = line->substr(0, line->find(' '));
    }
    return recorded;
  }
  const std::optional<TreeManifest> manifest = TreeManifest::read(directory);
  if (!manifest) {
    return std::nullopt;
  }
  for (const auto& [file, fingerprint] : present_tree_files(directory)) {
    if (is_as_version_1_0_wrote(directory, file, manifest->install_roots)) {
      recorded[file] = fingerprint;
    }
  }
  return recorded;
}

std::string tree_record_text(const TreeFiles& files) {
  std::string text = std::string(tree_record_first_line) + "\n";
  for (const auto& [file, fingerprint] : files) {
    text += fingerprint + " " + file + "\n";
  }
  return text;
}

TreeChanges plan_tree_changes(const TreeFiles& present, const TreeFiles& recorded, const TreeFiles& wanted) {
  const bool is_same_selection =
      fingerprint_in(recorded, tree_manifest_name) == fingerprint_in(wanted, tree_manifest_name);
  TreeChanges changes;
  for (const auto& [file, fingerprint] : present) {
    if (fingerprint_in(recorded, file) == fingerprint) {
      if (fingerprint_in(wanted, file) != fingerprint) {
        changes.to_remove.push_back(file);
      }
      continue;
    }
    changes.users_files.push_back(file);
    const auto below = wanted.lower_bound(file + "/");
    bool is_in_the_way = below != wanted.end() && is_within(below->first, file);
    for (const std::string& path : directory_and_ancestors(parent_of(file))) {
      is_in_the_way = is_in_the_way || wanted.count(path) != 0;
    }
    if (is_in_the_way || (!is_same_selection && (recorded.count(file) != 0 || wanted.count(file) != 0))) {
      changes.in_the_way.push_back(file);
    }
  }
  return changes;
}

} // namespace cuda_pathfinder::core
