// What is asked of an index, and what it has answered.
#pragma once

#include "base/text.hpp"
#include "base/version.hpp"

namespace cuda_pathfinder::core {

/// The versions of one project that would do.
struct WheelRequirement {
  std::string name;
  Version prefix{}; ///< the numbers that the version starts with
  Version lowest{};
  Version below{};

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
};

/// The CUDA release that a wheel's version states; unknown for one with numbers of its own, such as cuBLAS.
Version release_stated_by(const PinnedWheel& wheel);
/// Whether a project is one of NVIDIA's that the catalog knows. No other is ever fetched.
bool is_in_catalog(const std::string& project);

} // namespace cuda_pathfinder::core
