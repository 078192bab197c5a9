// The verdict of a file's guard, reached from the files alone. guard/code/verdict.h reaches it in the process.
#pragma once

#include "guard/table.hpp"
#include "model/failure.hpp"
#include "model/notes.hpp"

namespace cuda_pathfinder::core {

/// Judges the copy that a file with this table would get of one of its libraries. The parts of a package are compared
/// by `check` itself, for files without a guard too.
std::optional<Failure> judge_as_guard(const GuardTable& table, const GuardedLibrary& row, const Artifact& loaded,
                                      Notes& notes);

/// Whether a file has a library's name among its texts, and so is likely to open it.
bool names_library(const std::string& file, const GuardedLibrary& row);

} // namespace cuda_pathfinder::core
