#include "installs/bundle_record.hpp"

#include "base/files.hpp"
#include "base/paths.hpp"

namespace cuda_pathfinder::core {

std::vector<BundleEntry> bundle_entries_in(const std::string& directory) {
  std::vector<BundleEntry> entries;
  for (const std::string& line : lines(read_start(under(directory, bundle_record_name), 16U << 20U))) {
    if (const Strings fields = split_keeping_empty(line, "\t"); fields.size() == 4) {
      entries.push_back({fields[0], fields[1], fields[2], fields[3]});
    }
  }
  return entries;
}

bool is_in_bundle(const std::string& file) {
  return has_any(bundle_entries_in(parent_of(file)),
                 [&](const BundleEntry& entry) { return entry.name == name_of(file); });
}

bool has_changed_in_bundle(const std::string& file) {
  return is_in_bundle(file) && !has_any(bundle_entries_in(parent_of(file)), [&](const BundleEntry& entry) {
           return entry.name == name_of(file) && entry.fingerprint == file_fingerprint(file);
         });
}

} // namespace cuda_pathfinder::core
