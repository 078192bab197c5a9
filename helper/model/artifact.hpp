// An artifact: one file of one install, with all that can be told about it without running it.
#pragma once

#include "binary/binary.hpp"
#include "installs/install.hpp"
#include "model/source.hpp"

namespace cuda_pathfinder::core {

struct Artifact {
  const Component* component = nullptr;
  FileKind file_kind = FileKind::library;
  std::string file; ///< for FileKind::header, the component's main header
  Source source = SourceKind::not_searched;
  Install* install = nullptr;

  const Binary* binary = nullptr; ///< null for headers, bitcode and tools
  std::optional<Defect> defect;
  bool is_stub = false; ///< it can be linked against, but not run
  /// Set for a stub that we make. Its file need not exist until the planned files are written.
  const Artifact* made_from_header = nullptr;

  Version version;                 ///< of its package, if a file name, a record or a header states it
  Version cuda;                    ///< the CUDA release that it belongs to, as far as that is known
  bool version_is_guessed = false; ///< only the files around it told its release
  std::string record_file;         ///< the package manager's record of it, if any

  /// The directory that the file is in. For a header, the directory to put on the include path.
  [[nodiscard]] std::string directory() const;
  /// The name by which programs ask the dynamic linker for it.
  [[nodiscard]] std::string soname() const;
  /// The version to report: its package's, or its CUDA release if that says more.
  [[nodiscard]] Version reported_version() const;
};

using Artifacts = std::vector<const Artifact*>;

/// Whether both are known to have the same major and minor version.
bool same_release(const Artifact& left, const Artifact& right);

} // namespace cuda_pathfinder::core
