// What a program or library says about itself, read without loading it.
//
// A file counts as damaged if it has more than 4,096 segments or dynamic entries. At most 4,096 imports,
// 65,536 exports, 64 KiB of one name and 32 MiB of symbol names are read.
#pragma once

#include "base/files.hpp"
#include "base/machine.hpp"
#include "base/version.hpp"

namespace cuda_pathfinder::core {

/// Why a file cannot be used. It completes a sentence that starts with the file's path, as in "is empty".
using Defect = std::string;
constexpr const char* truncated_file = "is truncated";
constexpr const char* unreadable_file = "cannot be read";
constexpr const char* loop_of_links = "is a loop of symbolic links";

struct FilePart {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

struct Binary {
  enum class Format { none, elf, pe, archive };

  Format format = Format::none;
  std::optional<Platform> platform; ///< not set for an archive without objects
  std::optional<Defect> defect;     ///< set if no dynamic linker would load the file
  bool is_library = false;
  std::string soname;
  Strings needed; ///< DT_NEEDED entries, or the DLLs that it imports
  std::optional<std::string> rpath;
  std::optional<std::string> runpath;
  std::string interpreter;                  ///< the dynamic linker that a program names
  bool ignores_default_directories = false; ///< it was linked with `-z nodefaultlib`
  std::uint64_t names_offset = 0;           ///< where in the file the names of its dynamic symbols are
  std::uint64_t names_size = 0;
  FilePart dynamic_section;

  [[nodiscard]] std::string soname_or(const std::string& name) const { return soname.empty() ? name : soname; }
  /// Whether the file is known to be built for another platform than `target`.
  [[nodiscard]] bool is_foreign_to(const Platform& target) const { return platform && *platform != target; }
};

Binary read_binary(Bytes& bytes);
Binary read_binary(const std::string& path);

/// Whether a file defines or uses a dynamic symbol whose name has `prefix` and then a capital letter, as cudaFree does.
bool has_symbol_with_prefix(const std::string& path, const Binary& binary, std::string_view prefix);
/// The same for a name that is `name` or ends in it, since the linker may store one name as the end of another.
bool has_symbol(const std::string& path, const Binary& binary, std::string_view name);

/// The newest release among the dynamic symbols named `<prefix><major>_<minor>` that a file defines or uses.
Version newest_symbol_release(const std::string& path, const Binary& binary, std::string_view prefix);
/// The release that follows the text `banner` in a file. This is slow, since it reads up to 1 GiB to find it.
Version release_after_banner(const std::string& path, std::string_view banner);

} // namespace cuda_pathfinder::core
