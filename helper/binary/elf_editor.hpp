// Changes a linked ELF file in place. Nothing moves, so nothing can grow. Each function throws std::runtime_error if
// the file cannot be written.
#pragma once

#include "binary/binary.hpp"

namespace cuda_pathfinder::core {

struct DynamicEdit {
  /// The new DT_NEEDED entries, in order. Each must be one that the file has.
  std::optional<Strings> needed{};
  /// No longer than the present one. An empty one is removed.
  std::optional<std::string> run_path{};
  bool makes_runpath = false; ///< a DT_RPATH becomes a DT_RUNPATH
};

void edit_dynamic_section(const std::string& file, const DynamicEdit& edit);

/// Fills `part` with `content` and then zeros.
void overwrite_part(const std::string& file, const FilePart& part, std::string content);

/// The libraries whose versioned symbols a file uses, as the linker has written it.
Strings libraries_with_used_versions(const std::string& file);

} // namespace cuda_pathfinder::core
