// One call from the CMake package: what the helper must know about it besides the Request.
#pragma once

#include "base/text.hpp"
#include "base/version.hpp"
#include "model/version_request.hpp"

namespace cuda_pathfinder::core {

/// The version of the request file and of the answer. cmake/search.cmake states the same number. Raise both whenever
/// either side could misread the other, since CudaPathfinder_HELPER may name the helper of another release.
constexpr int cmake_protocol_version = 7;

struct CMakeCall {
  enum class Caller {
    package,     ///< find_package(CudaPathfinder)
    find_module, ///< find_package(CUPTI) and the like
    drop_in,     ///< find_package(CUDAToolkit)
    /// The drop-in, before any language is enabled. This selects nothing for good, since the project may yet steer.
    drop_in_start,
    drop_in_end,     ///< the drop-in when configure ends, in a project that has not searched
    missing_targets, ///< the same, to explain why `CUDA::` targets that the project links do not exist
    python_module,   ///< the project has a Python module, so the selection is compared with that Python's wheels
  };

  Caller caller = Caller::package;
  std::string package; ///< the name in the find_package call
  VersionRequest version;
  bool quiet = false;
  Strings loader_spellings; ///< how the call named the component `loader`, if it did
  bool requires_loader = false;
  bool loader_follows_host = false; ///< CudaPathfinder_LOADER_CUDA_MAJORS is set

  bool can_define_targets = true; ///< false in a script that is run with `cmake -P`
  bool has_cxx = false;
  bool needs_import_libraries = false; ///< the linker is Microsoft's, or one that behaves like it
  bool has_drop_in = false;            ///< the drop-in is in use, whoever makes this call
  Version cuda_compiler_version;       ///< known if the CUDA language is enabled

  /// Whether the call searches for one whole install.
  [[nodiscard]] bool is_for_whole_toolkit() const {
    return caller == Caller::drop_in || caller == Caller::drop_in_start || caller == Caller::drop_in_end;
  }
};

} // namespace cuda_pathfinder::core
