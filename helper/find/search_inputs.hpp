// The inputs of a search as the user wrote them. The command line and the CMake package each collect these first, and
// only then are they checked and combined, so their order never matters.
#pragma once

#include "base/machine.hpp"
#include "base/usage_error.hpp"
#include "model/cmake_variables.hpp"
#include "model/request.hpp"

namespace cuda_pathfinder::core {

struct ComponentRoot {
  std::string component;
  std::string directory;
  std::string variable{}; ///< the CMake variable that named it; empty for `--root`
};

/// An empty text or list means that the input is not set.
struct SearchInputs {
  Strings required;
  Strings optional;

  std::string require_cuda;
  Strings sources;
  std::vector<ComponentRoot> component_roots;
  Strings toolkit_roots;
  std::string cuda_compiler;  ///< nvcc or its toolkit, as a place to search
  std::string named_compiler; ///< the user's CUDACXX or CMAKE_CUDA_COMPILER
  Variables variables;        ///< CMake's, as far as it has passed them
  std::string python;
  std::string python_by_older_name; ///< PYTHON_EXECUTABLE
  Strings prefix_path;
  Exclusions exclusions;
  std::string rpath;
  bool allow_mismatch = false;

  std::optional<bool> fetch;
  Strings fetch_components;
  std::string lock_file;
  std::optional<bool> locked;
  std::string cache_directory;

  std::string target;
  bool cross = false;
  std::string sysroot;
  Strings find_roots;
  bool only_roots = false;

  Strings flags;             ///< the build's own compiler and linker flags, one argument each
  Strings compilers;         ///< the paths of its C and C++ compilers
  std::string architectures; ///< CMAKE_CUDA_ARCHITECTURES, unless it is only CMake's default
  std::string torch_architectures;
  std::string host_compiler;
  std::string cxx_compiler;
  std::string cuda_flags;
  std::string initial_cuda_flags; ///< CMAKE_CUDA_FLAGS_INIT
  Strings include_directories;
  Strings implicit_include_directories;
  Strings implicit_link_directories;

  std::string base_directory; ///< where relative paths start; by default, the working directory
  std::string work_directory;
  std::string selection_file; ///< has what the build has selected so far
  Environments previous_environments;
};

/// `machine` with the target and the roots of a cross build. Throws UsageError.
Machine machine_for(const SearchInputs& inputs, Machine machine);
/// Takes the result of machine_for(). Throws UsageError.
Request request_for(const SearchInputs& inputs, const Machine& machine);

/// Fills in the target and the roots of a cross build from CMake's variables.
void read_target_platform(const CMakeVariables& variables, SearchInputs& inputs);

} // namespace cuda_pathfinder::core
