// Reads the record of the files that a bundle has put into a directory. pin/bundle.cpp writes it.
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

constexpr const char* bundle_record_name = ".cuda-pathfinder-bundle";

struct BundleUser {
  std::string target;  ///< as <project>/<target>
  std::string program; ///< its installed file, relative to the bundle; empty if that is not known
};

/// A line of the record. A file has one for each program that it was installed for.
struct BundledLibrary {
  std::string name;
  std::string fingerprint;
  BundleUser user;
  bool program_is_gone = false; ///< not stored; prepare_bundle finds it out
};

/// Empty if the directory has no bundle.
std::vector<BundledLibrary> read_bundle_record(const std::string& directory);

/// Whether the record in a file's directory lists it.
bool is_in_bundle(const std::string& file);

/// Whether a bundled file has been replaced or edited since. Then the other files say nothing about its version.
bool has_changed_in_bundle(const std::string& file);

} // namespace cuda_pathfinder::core
