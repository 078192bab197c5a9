// What a file's version says about it. The helper and the run-time loader both judge by these functions.
#pragma once

#include "catalog/package.hpp"

namespace cuda_pathfinder::core {

/// Takes `more` as the version of a file's package, if it adds to what is known and does not contradict it.
void learn_version(Versioning versioning, const Version& more, Version& version, Version& cuda);

/// The major in a name such as `cudnn-linux-x86_64-9.1.0_cuda12-archive` or Nix's `<hash>-cuda12.9-cudnn`.
Version major_in_name(const std::string& name);

/// Whether a library lies among a toolkit's stubs, or is a link to one.
bool is_among_stubs(const std::string& file);

/// The rule "a library is at least as new as its headers". A version without a minor passes.
bool is_older_than_headers(const Version& of_library, const Version& of_headers);

} // namespace cuda_pathfinder::core
