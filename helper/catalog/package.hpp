// A package: a unit that NVIDIA versions and ships as one, such as CUPTI or cuDNN.
#pragma once

#include "base/machine.hpp"
#include "base/name_pattern.hpp"

namespace cuda_pathfinder::core {

using Names = std::vector<std::string_view>;

/// A number outside these bounds is not taken for a CUDA major. It is the 4 of libnvvm.so.4, or CUPTI's year.
constexpr int lowest_plausible_major = 9;
constexpr int highest_plausible_major = 99;

/// What a package's version number says about the CUDA release that it belongs to.
enum class Versioning {
  cuda_release,   ///< part of the toolkit, and numbered like it: CUPTI 13.0.85 belongs to CUDA 13.0
  own_in_toolkit, ///< part of the toolkit, with numbers of its own: cuRAND 10.4
  per_cuda_major, ///< shipped separately, and built once for each CUDA major: cuDNN
  independent,    ///< works with any CUDA major: CUTLASS, Nsight
};

/// The CUDA releases in which something exists. By default, all.
struct Releases {
  Version first{}; ///< unknown if it has always existed
  Version end{};   ///< the first release without it; unknown if it still exists

  static Releases since(const Version& release) { return {release, {}}; }
  static Releases before(const Version& release) { return {{}, release}; }
  static Releases none() { return before({0}); }
  /// A major alone stands for its newest release, and an unknown version for the newest of all.
  [[nodiscard]] bool has(const Version& cuda) const;
};

/// A directory in site-packages that is named after the CUDA major, as `nvidia/cu13` and `nvidia/cu13/nvvm` are.
struct PerMajorDirectory {
  std::string_view parent;       ///< what comes before the part named after the major
  std::string_view subdirectory; ///< what comes after it, if anything
  int since_major;               ///< the first CUDA major whose wheel uses this directory
};

/// How a package is shipped for pip. Each of its directories holds `lib`, `include` or `bin`.
struct WheelPackaging {
  std::string_view name;                ///< without a suffix such as `-cu12`; empty if there is no wheel
  std::string_view name_before_cuda_13; ///< set if the files used to be part of another wheel
  std::vector<PerMajorDirectory> per_major_directories;
  Names directories;                         ///< below site-packages; searched after `per_major_directories`
  Releases releases;                         ///< those for which the wheel is published
  Releases incomplete_in = Releases::none(); ///< those in which it lacks the files that count
  /// The packages whose wheels it requires without a version, so that pip would take those of the newest release.
  Names unpinned_requirements;
};

/// The names of a package on conda-forge.
struct CondaPackaging {
  std::string_view runtime;           ///< has the libraries or tools; with underscores, also the key in version.json
  std::string_view development;       ///< has the headers; empty if there are none
  std::string_view older_runtime;     ///< set if the name differed before `renamed_in`
  std::string_view older_development; ///< likewise
  bool development_has_platform_suffix = false; ///< as in `cuda-crt-dev_linux-64`
  Version renamed_in{12, 2};
  Releases releases; ///< those for which conda-forge has it
};

/// How the macros of a header spell a version.
enum class VersionEncoding {
  separate_numbers, ///< three macros: major, minor and patch
  cudart_number,    ///< one macro: 12090 is CUDA 12.9
  cupti_api_number, ///< one macro; see cupti_versions.hpp
};

struct VersionHeader {
  std::string_view file; ///< empty if no header states the version
  Names macros;
  VersionEncoding encoding = VersionEncoding::separate_numbers;
};

struct Package {
  std::string_view name;  ///< also the name of its extra in NVIDIA's `cuda-toolkit` wheel
  std::string_view title; ///< how messages spell it
  Versioning versioning = Versioning::cuda_release;
  Version own_numbers_since;  ///< set if its versions were those of CUDA before this release, and start with it since
  Releases releases;          ///< those for which NVIDIA ships it in any form
  std::vector<Arch> only_for; ///< the processors for which there are packages; empty for all
  WheelPackaging wheel;
  CondaPackaging conda;
  VersionHeader version_header;
  /// A small header that changes with each release, if the numbers in it are not those of the package. Copies that have
  /// it in common are of one release, whatever their installs state.
  std::string_view header_that_marks_release;
  /// Directories below an install's root that have their own `lib`, `include` or `bin`, such as `extras/CUPTI`.
  Names subdirectories;
  /// Where its headers may be, if not directly in `include`.
  Names include_directories;
  /// The same for a directory in `include` whose name has a version.
  std::optional<NamePattern> versioned_include_subdirectory;
  /// NVIDIA's .deb and .rpm packages keep each major's files in `<libdir>/<this>/<major>`. Empty if they do not.
  std::string_view per_major_parent;
  /// The environment variable by which users name its install, if there is one. This adds a source of that name.
  std::string_view root_variable;
  /// It is open source and works with many CUDA releases, so a project may well have a copy of its own.
  bool is_often_vendored = false;
  /// It is not part of the toolkit, but projects look for it there, since people copy it into theirs.
  bool is_added_to_toolkits = false;
  /// Where its own CMake packages may be, relative to the directory that holds its `include`.
  Names cmake_directories;

  [[nodiscard]] bool in_toolkit() const {
    return versioning == Versioning::cuda_release || versioning == Versioning::own_in_toolkit;
  }
};

} // namespace cuda_pathfinder::core
