// What is asked of an index, and what it has answered.
#pragma once

#include "base/text.hpp"
#include "base/version.hpp"
#include "catalog/package.hpp"

namespace cuda_pathfinder::core {

/// The versions of one project that would do.
struct WheelRequirement {
  std::string name;
  Version prefix{}; ///< the numbers that the version starts with
  Version lowest{};
  Version below{};
  std::string exact{}; ///< set if only this version will do
  Strings hashes{};    ///< if there are any, the file must have one of them

  [[nodiscard]] bool admits(const Version& version) const;
  /// As pip takes it, such as `nvidia-cuda-crt==13.2.*`.
  [[nodiscard]] std::string text() const;
};

/// One version of a project, and the SHA-256 hashes that its file may have. Each platform's file has another.
struct PinnedWheel {
  std::string name;
  std::string version;
  Strings hashes{}; ///< in hexadecimal, sorted

  /// Such as `nvidia-cuda-crt==13.2.86`.
  [[nodiscard]] std::string text() const { return name + "==" + version; }
  [[nodiscard]] WheelRequirement requirement() const { return {name, {}, {}, {}, version, hashes}; }
  void add_hashes(const Strings& more);
};

/// The project and version in a name of the form `<project>-<version>-<tags>.whl`; empty for any other.
PinnedWheel wheel_in_file_name(const std::string& name);
/// The first package that a project's wheel holds; null if the catalog has none.
const Package* package_in_wheel(const std::string& project);
/// The CUDA release that a wheel's version states; unknown for one with numbers of its own, such as cuBLAS.
Version release_stated_by(const PinnedWheel& wheel);
/// Whether a project is one of NVIDIA's that the catalog knows. No other is ever fetched.
bool is_in_catalog(const std::string& project);

} // namespace cuda_pathfinder::core
