// What a program or library says about itself, read without loading it.
//
// Limits: 4,096 segments or sections, 4,096 dynamic entries or imports, 65,536 exports, 64 KiB a name, and
// 32 MiB of symbol names. A file beyond them counts as damaged.
#pragma once

#include "base/files.hpp"
#include "base/machine.hpp"
#include "base/version.hpp"

namespace cuda_pathfinder::core {

struct Binary {
  enum class Format { none, elf, pe, archive };

  Format format = Format::none;
  std::optional<Platform> platform; ///< unknown for an archive without objects
  std::string defect;               ///< why no loader would take it, as in "is empty"
  bool is_library = false;
  std::string soname;
  Strings needed;
  std::optional<std::string> rpath;
  std::optional<std::string> runpath;
  std::string interpreter;
  bool ignores_default_directories = false;
  std::uint64_t names_offset = 0; ///< where the names of its dynamic symbols lie
  std::uint64_t names_size = 0;

  [[nodiscard]] bool is_foreign_to(const Platform& target) const { return platform && !(*platform == target); }
};

Binary read_binary(Bytes& bytes);
Binary read_binary(const std::string& path);

/// The newest release among the dynamic symbols `<prefix><major>_<minor>` that a file defines or uses.
Version newest_symbol_release(const std::string& path, const Binary& binary, std::string_view prefix);
/// The release that follows `marker` in a file's first GiB. Slow: it reads that far.
Version embedded_release(const std::string& path, std::string_view marker);

} // namespace cuda_pathfinder::core
