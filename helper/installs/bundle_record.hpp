// Reads the record of the files that a bundle has put into a directory. pin/bundle.cpp writes it.
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

constexpr const char* bundle_record_name = ".cuda-pathfinder-bundle";

/// A file has one for each program that it was installed for. pin/bundle.hpp explains the last two members.
struct BundleEntry {
  std::string name;
  std::string fingerprint;
  std::string target;
  std::string program;
};

/// Empty if the directory has no bundle.
std::vector<BundleEntry> bundle_entries_in(const std::string& directory);

/// Whether the record in a file's directory lists it.
bool is_in_bundle(const std::string& file);

/// Whether a bundled file has been replaced or edited since. Then the other files say nothing about its version.
bool has_changed_in_bundle(const std::string& file);

} // namespace cuda_pathfinder::core
