// One call from the CMake package: what the helper must know about it besides the Request.
#pragma once

#include "base/text.hpp"
#include "base/version.hpp"
#include "model/version_request.hpp"

namespace cuda_pathfinder::core {

/// The version of the request file and of the answer. cmake/search.cmake states the same number. Raise both whenever
/// either side could misread the other, since CudaPathfinder_HELPER may name the helper of another release.
constexpr int cmake_protocol_version = 3;

struct CMakeCall {
  enum class Caller {
    package,     ///< find_package(CudaPathfinder)
    find_module, ///< find_package(CUPTI) and the like
    drop_in,     ///< find_package(CUDAToolkit)
  };

  Caller caller = Caller::package;
  std::string package; ///< the name in the find_package call
  VersionRequest version;
  bool quiet = false;
  Strings loader_spellings; ///< how the call named the component `loader`, if it did
  bool requires_loader = false;

  bool can_define_targets = true; ///< false in a script that is run with `cmake -P`
  bool has_cxx = false;
  bool needs_import_libraries = false; ///< the linker is Microsoft's, or one that behaves like it
};

} // namespace cuda_pathfinder::core
