// The lock file: pip's requirements format, with an exact version and hashes for each wheel. The packages
// from a conda channel are in comments; see conda_packages.hpp.
#pragma once

#include "fetch/requirements.hpp"

namespace cuda_pathfinder::core {

/// Reads what we write, and what `uv pip compile` and pip-compile write. Extras, conditions and the options that name
/// an index are ignored. A wheel may have no hash. Throws FetchError, which names `file`.
std::vector<PinnedWheel> parse_requirements(std::string_view text, const std::string& file);

/// The wheels of a lock file. Each has a hash, and is in the catalog. Throws FetchError.
std::vector<PinnedWheel> read_lock_file(const std::string& file);

/// One requirement for each project, in the order of their names, with the hashes of all its files.
std::string requirements_text(const std::vector<PinnedWheel>& wheels);
/// A whole lock file with these requirements.
std::string lock_file_text(const std::string& requirements);

/// Writes a lock file that did not exist when the search began. A link is followed. Throws std::runtime_error if it
/// cannot be written, or if another file has appeared there, which is kept.
void write_new_lock_file(const std::string& file, const std::string& text);

/// Adds lines to the end of a lock file. Throws std::runtime_error.
void add_to_lock_file(const std::string& file, const std::string& text);

} // namespace cuda_pathfinder::core
