#include "pin/bundle.hpp"

#include "base/directory_trees.hpp"
#include "base/files.hpp"
#include "base/usage_error.hpp"
#include "pin/generated_files.hpp"

namespace cuda_pathfinder::core {

bool may_replace_in_bundle(const std::vector<BundledLibrary>& record, const BundledLibrary& present,
                           const Strings& targets_of_build) {
  bool is_ours = false;
  for (const BundledLibrary& library : record) {
    if (library.name != present.name || library.fingerprint != present.fingerprint) {
      continue;
    }
    is_ours = true;
    const bool is_other_copy = library.user.target == present.user.target && !library.user.program.empty() &&
                               !present.user.program.empty() && library.user.program != present.user.program;
    if (!library.program_is_gone && (is_other_copy || !has(targets_of_build, library.user.target))) {
      return false;
    }
  }
  return is_ours;
}

void prepare_bundle(const std::string& directory, const BundleFiles& files, const BundleUser& user,
                    const Strings& targets_of_build) {
  std::vector<BundledLibrary> record = read_bundle_record(directory);
  for (BundledLibrary& library : record) {
    library.program_is_gone = !library.user.program.empty() && !is_file(under(directory, library.user.program));
  }
  Strings outdated;
  Strings in_the_way;
  for (const auto& file : files) {
    const std::string& name = file.first;
    const std::string& library = file.second;
    const std::string path = under(directory, name);
    const BundledLibrary present{name, file_fingerprint(path), user};
    // A link serves only if it stays in the directory, since the bundle may be moved.
    if (same_content(path, library) && !contains(link_target(path), "/")) {
      if (!has_any(record, [&](const auto& each) { return each.name == name; })) {
        continue;
      }
    } else if (may_replace_in_bundle(record, present, targets_of_build)) {
      outdated.push_back(name);
    } else if (is_link(path) || file_type(path) != FileType::missing) {
      in_the_way.push_back(name);
    }
    record.push_back({name, file_fingerprint(real_path(library)), user});
  }
  if (!in_the_way.empty()) {
    in_the_way.resize(std::min<std::size_t>(in_the_way.size(), 20));
    throw UsageError("The bundle of " + user.target + " cannot be installed, since " + directory +
                     " has other files or links under these names: " + join(in_the_way, ", ") +
                     ". They may belong to the bundle of another program.\n"
                     "Fix: install into another prefix, or give cuda_pathfinder_deploy another directory for them.\n"
                     "Or: if no program needs those files any more, remove them.");
  }
  remove_files_below(directory, outdated);
  Strings entries;
  for (const BundledLibrary& library : record) {
    const std::string path = under(directory, library.name);
    if (!is_file(path) || file_fingerprint(path) == library.fingerprint) {
      add_unique(entries, join({library.name, library.fingerprint, library.user.target, library.user.program}, "\t"));
    }
  }
  write_or_throw(under(directory, bundle_record_name), join(entries, "\n") + "\n");
}

} // namespace cuda_pathfinder::core
