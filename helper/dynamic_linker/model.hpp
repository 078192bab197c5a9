// Which file the system's loader takes for a library name. It reads files, and asks glibc only where a
// directory has a subdirectory for some processors, or a path has `$LIB` or `$PLATFORM`.
#pragma once

#include "binary/binary.hpp"
#include "dynamic_linker/glibc_queries.hpp"
#include "dynamic_linker/ld_cache.hpp"

namespace cuda_pathfinder::core {

struct LibraryMatch {
  std::string file; ///< empty where there is none; a damaged file is a hit, since the loader stops at it
  std::string rule; ///< such as "RPATH", "LD_LIBRARY_PATH" or "cache"

  explicit operator bool() const { return !file.empty(); }
};

/// What the object that asks for a library adds to the search.
struct Requester {
  std::vector<Strings> rpaths; ///< its own, then those of what loaded it; on Windows, the program's directory
  Strings runpath;
  bool ignores_default_directories = false;
  std::string program_directory; ///< `$ORIGIN` in LD_LIBRARY_PATH
};

class DynamicLinkerModel {
public:
  explicit DynamicLinkerModel(const Machine& machine) : machine_(machine) {}

  /// What a request gets where nothing of that name is loaded yet. On Windows the name may be a pattern.
  LibraryMatch find(const std::string& name, const Requester& requester = {});
  /// The same for one list of directories.
  std::string find_in(const Strings& directories, const std::string& name);
  /// The file in LD_PRELOAD or /etc/ld.so.preload that answers to a SONAME.
  std::string preloaded(const std::string& soname);
  /// The files that are loaded before any other.
  Strings preloads(const Requester& program);
  /// The directories of a run path, its tokens expanded for an object in `origin`.
  Strings expand(std::string_view list, const std::string& origin, std::string_view separators = ":");
  /// Whether a directory holds the system's own libraries, so that it must stay out of a run path.
  bool is_system_directory(const std::string& directory);
  /// The files that were skipped where a user would expect them to win, each with its reason.
  [[nodiscard]] const std::map<std::string, std::string>& skipped() const { return skipped_; }
  const Binary& binary(const std::string& file);
  const LdCache& cache();

private:
  enum class Outcome { absent, found, gives_up };

  Outcome try_file(const std::string& file);
  const Strings& with_subdirectories(const std::string& directory);
  std::string find_in_cache(const std::string& name);
  LibraryMatch find_dll(const std::string& pattern, const Requester& requester);
  const Strings& library_path(const std::string& origin);
  const Strings& default_directories();
  const GlibcFacts& facts();
  [[nodiscard]] bool sees_the_system() const;

  const Machine& machine_;
  std::map<std::string, Binary> binaries_;
  std::map<std::string, Strings> searched_;
  std::map<std::string, Strings> listings_;
  std::map<std::string, Strings> library_paths_;
  std::map<std::string, std::string> skipped_;
  std::optional<LdCache> cache_;
  std::optional<GlibcFacts> facts_;
  std::optional<Strings> defaults_;
  Strings distinct_defaults_;
  std::optional<Strings> preloads_;
};

} // namespace cuda_pathfinder::core
