// The project's cache in a request from CMake, and the commands that change it. cmake/drop_in/ledger.cmake is the other
// side.
#pragma once

#include "drop_in/cache_changes.hpp"
#include "model/cmake_variables.hpp"
#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

/// Has the host compiler that we gave to nvcc, if we did.
constexpr const char* our_host_compiler_entry = "_CudaPathfinder_NVCC_HOST";

struct ProjectCache : CacheState {
  std::string build_directory;
  std::string compiler_record; ///< CMake's file about the compiler that it has examined
  /// If the drop-in is new to this build directory, the entries that an earlier configure found in some toolkit.
  Strings inherited;
};

/// The ledger in the result is up to date.
ProjectCache read_project_cache(const CMakeVariables& variables, const Machine& machine);

/// The lines of a refusal, if inherited entries would keep the project on another toolkit than the selected one.
Strings check_inherited_entries(const ProjectCache& cache, const Resolution& resolution);

/// Returns the commands that make the changes. Also removes CMake's record and our trees, where those are outdated.
std::string carry_out(const CacheChanges& changes, const ProjectCache& cache, const Machine& machine);

} // namespace cuda_pathfinder::core
