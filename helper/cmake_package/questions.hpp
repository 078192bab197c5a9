// The questions that the CMake package asks, each with a type of its own. cmake/cmake_package/search.cmake writes the
// request file. The names in it that start with `CALL_` are ours, and the others are the project's variables.
#pragma once

#include "drop_in/project_cache.hpp"
#include "find/search_inputs.hpp"
#include "model/version_request.hpp"

namespace cuda_pathfinder::core {

/// The version of the request and the answer. search.cmake states the same number. Raise both whenever either side
/// could misread the other, since CudaPathfinder_HELPER may name the helper of another release.
constexpr int cmake_protocol_version = 13;

/// What every question tells about the project.
struct CMakeProject {
  /// Throws UsageError.
  CMakeProject(const CMakeVariables& variables, const Machine& this_machine);

  Machine machine; ///< with the environment as it was before we added to it
  SearchInputs inputs;
  ProjectCache cache;
  bool quiet;
  bool is_script;              ///< run with `cmake -P`, so it can have no targets
  bool needs_import_libraries; ///< the linker is Microsoft's, or one that behaves like it
  bool has_drop_in;
  bool has_given_up_compiler; ///< an earlier call of this configure could not fetch it
  bool is_below_run;          ///< `cuda-pathfinder run` has given it the drop-in
  Strings fetch_also;
  Strings needs;          ///< what the drop-in's start has found the project to mention
  bool has_given_toolkit; ///< an earlier call of this configure has selected the project's toolkit
};

/// find_package(CudaPathfinder)
struct PackageQuestion : CMakeProject {
  PackageQuestion(const CMakeVariables& variables, const Machine& this_machine);

  Strings loader_spellings; ///< how the call named the component `loader`, if it did
  bool requires_loader = false;
  bool has_cxx;
};

/// find_package(CUPTI) and the like.
struct ModuleQuestion : CMakeProject {
  ModuleQuestion(const CMakeVariables& variables, const Machine& this_machine);

  std::string package;
  VersionRequest version;
};

/// The drop-in asks for one whole install: at its start, in find_package(CUDAToolkit), or else when configure ends.
struct ToolkitQuestion : CMakeProject {
  ToolkitQuestion(const CMakeVariables& variables, const Machine& this_machine);

  std::string package;
  VersionRequest version;
  Version cuda_compiler_version; ///< known if the CUDA language is enabled
  bool may_have_dependency_provider;
};

/// Can the CUDA language work, why has it failed, or will its kernels run?
struct LanguageQuestion : CMakeProject {
  LanguageQuestion(const CMakeVariables& variables, const Machine& this_machine);

  std::string step;     ///< `before`, `failed` or `end`
  bool is_only_checked; ///< it is check_language that asks
  std::string compiler; ///< empty if CMake has found none
  std::string offered_nvcc;
  std::string output; ///< that of what has failed
  Version cmake_version;
  std::string architectures;        ///< the variable's; at the end, those of all targets
  std::string native_architectures; ///< this machine's, as CMake has found them
  std::string who_requires_cxx20;
  // The last search has left these; see LanguageRefusal.
  std::string refusal;
  std::string releases_without_refusal;
  std::string compiler_named_at_refusal;
};

/// Why do these `CUDA::` targets, which the project links, not exist?
struct MissingTargetsQuestion : CMakeProject {
  MissingTargetsQuestion(const CMakeVariables& variables, const Machine& this_machine);

  Strings targets;
};

/// Does the selection suit the Python for which the project builds a module?
struct PythonQuestion : CMakeProject {
  PythonQuestion(const CMakeVariables& variables, const Machine& this_machine);

  bool loader_follows_host; ///< CudaPathfinder_LOADER_CUDA_MAJORS is set
};

} // namespace cuda_pathfinder::core
