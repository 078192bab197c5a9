// A file that the loader has found, and how its version and CUDA release are told.
#pragma once

#include "binary/binary.hpp"
#include "loader/locations.hpp"

namespace cuda_pathfinder::run_time {

struct FoundFile {
  const ComponentRow* component;
  std::string path;
  Location install;
  SourceKind source;
  Binary binary{}; ///< read only for a shared library
  Version version{};
  Version cuda{};

  [[nodiscard]] bool is_already_loaded() const { return source == SourceKind::already_loaded; }
  [[nodiscard]] bool is_stub() const;
  /// Whether it is a library that is older than the headers which the build has selected for it.
  [[nodiscard]] bool is_too_old() const;
  /// The value of `found_via`.
  [[nodiscard]] std::string label() const;
};

/// Tells a file's version from its name, its package's record, its install, and at last a string inside it.
FoundFile examine_file(const Machine& machine, const ComponentRow& component, FileKind file_kind,
                       const std::string& path, const Location& install);
/// The CUDA release of an install's runtime in one major; unknown if it has none.
Version release_of_install(const Machine& machine, const Location& install, int cuda_major);
/// The library of the catalog that has this file name; null if there is none.
const ComponentRow* library_named(const std::string& file_name);

} // namespace cuda_pathfinder::run_time
