#include "installs/bundle_record.hpp"

#include "base/files.hpp"
#include "base/paths.hpp"

namespace cuda_pathfinder::core {
namespace {

Strings recorded_fingerprints_of(const std::string& file) {
  Strings fingerprints;
  for (const BundledLibrary& library : read_bundle_record(parent_of(file))) {
    if (library.name == name_of(file)) {
      fingerprints.push_back(library.fingerprint);
    }
  }
  return fingerprints;
}

} // namespace

std::vector<BundledLibrary> read_bundle_record(const std::string& directory) {
  std::vector<BundledLibrary> record;
  for (const std::string& line : lines(read_start(under(directory, bundle_record_name), 16U << 20U))) {
    if (const Strings fields = split_keeping_empty(line, "\t"); fields.size() == 4) {
      record.push_back({fields[0], fields[1], {fields[2], fields[3]}});
    }
  }
  return record;
}

bool is_in_bundle(const std::string& file) { return !recorded_fingerprints_of(file).empty(); }

bool has_changed_in_bundle(const std::string& file) {
  const Strings recorded = recorded_fingerprints_of(file);
  return !recorded.empty() && !has(recorded, file_fingerprint(file));
}

} // namespace cuda_pathfinder::core
