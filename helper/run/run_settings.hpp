// Turns the search of `run` into what its wrappers need.
#pragma once

#include "drop_in/toolkit_directory.hpp"
#include "select/find_run.hpp"

namespace cuda_pathfinder::core {

std::string object_records_of(const std::string& runs);

/// Writes the selection and its link inputs below `runs`, in a directory that is named after them, unless that is
/// empty. Returns the settings, with the names of check.txt. Throws std::runtime_error.
Variables settings_of_run(FindRun& run, const ToolkitDirectory& directory, const Strings& needs,
                          const std::string& runs);

struct HostOfRun {
  std::string compiler{};           ///< set if nvcc is to get another than the one on PATH
  std::string note{};               ///< says why
  std::optional<Failure> failure{}; ///< set if none works
};

/// Chooses nvcc's host compiler, and fetches one if that is allowed and needed.
HostOfRun host_of_run(FindRun& run, const ToolkitDirectory& directory, const std::string& runs);

} // namespace cuda_pathfinder::core
