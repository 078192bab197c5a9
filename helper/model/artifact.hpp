// One file of one install, and what can be told about it without running it.
#pragma once

#include "binary/binary.hpp"
#include "catalog/file_names.hpp"
#include "installs/install.hpp"
#include "report/terms.hpp"

namespace cuda_pathfinder::core {

struct Artifact {
  const Component* component = nullptr;
  FileKind content = FileKind::library;
  std::string file;
  std::string label;
  Install* install = nullptr;
  const Binary* binary = nullptr; ///< null for headers, bitcode and tools
  std::optional<Defect> defect{};
  bool stub = false;
  bool guessed = false;   ///< only its surroundings told its release
  Version version{};      ///< its package's, where a name, a record or a header states it
  Version cuda{};         ///< the CUDA release that it is of, as far as that can be told
  std::string metadata{}; ///< the package manager's record of it

  /// The directory of the file; for a header, the include directory.
  [[nodiscard]] std::string directory() const;
  /// The name that programs ask the loader for.
  [[nodiscard]] std::string load_name() const;
  [[nodiscard]] Version best_version() const;
  /// As in `libcupti.so.12 (CUDA 12.8, site-packages)`.
  [[nodiscard]] std::string describe() const;
  /// As in `CUDA 13.0`, or `version 9.10` where the package has its own numbers.
  [[nodiscard]] std::string describe_version() const;
};

/// Fills in `version`, `cuda` and `metadata` from the cheapest evidence that tells.
void identify(Artifact& artifact, const Platform& target);
/// Whether both are known to be of one major.minor.
bool same_release(const Artifact& left, const Artifact& right);
/// The files beside a library that match a companion's name or pattern.
Strings companions_beside(const Artifact& artifact, const NamePattern& pattern);

} // namespace cuda_pathfinder::core
