// One call from the CMake package: what the helper must know about it besides the Request.
#pragma once

#include "base/text.hpp"
#include "base/version.hpp"

namespace cuda_pathfinder::core {

/// The version of the request file and of the answer. cmake/search.cmake states the same number. Raise both whenever
/// either side could misread the other, since CudaPathfinder_HELPER may name the helper of another release.
constexpr int cmake_protocol_version = 2;

/// The version in a call such as `find_package(CUDAToolkit 12.4...<13)`.
struct VersionRequest {
  std::string text; ///< as the user wrote it; empty if any version will do
  Version minimum;
  Version maximum; ///< known if a range was given
  bool excludes_maximum = false;
  bool exact = false;

  static VersionRequest parse(const std::string& text, bool exact);
  /// Compares as CMake's find_package_check_version does.
  [[nodiscard]] bool accepts(const Version& version) const;
  /// The CUDA releases that may have such a version, in the form of CudaPathfinder_REQUIRE_CUDA.
  [[nodiscard]] std::string as_release_range() const;
};

struct CMakeCall {
  enum class Caller {
    package,     ///< find_package(CudaPathfinder)
    find_module, ///< find_package(CUPTI) and the like
    drop_in,     ///< find_package(CUDAToolkit)
    recheck,     ///< cmake/recheck.cmake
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
