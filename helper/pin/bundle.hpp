// Keeps the installing of a bundle from replacing libraries that are the user's, or that another program needs.
//
// The bundle's directory has a record of the libraries that we put there, and of the programs that they are for.
#pragma once

#include "installs/bundle_record.hpp"

#include <map>

namespace cuda_pathfinder::core {

/// Whether a library in the bundle's directory may give way to another release's, for the sake of `present.user`.
/// `targets_of_build` are all that the same build installs with a bundle.
bool may_replace_in_bundle(const std::vector<BundledLibrary>& record, const BundledLibrary& present,
                           const Strings& targets_of_build);

/// The source of each file of a bundle, by its path in the bundle's directory.
using BundleFiles = std::map<std::string, std::string>;

/// Removes our outdated copies of `files` from `directory`, and records the new ones, which are then to be installed.
/// Throws UsageError, and changes nothing, if any other file is in the way.
void prepare_bundle(const std::string& directory, const BundleFiles& files, const BundleUser& user,
                    const Strings& targets_of_build);

} // namespace cuda_pathfinder::core
