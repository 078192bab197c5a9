// Predicts which file the system's dynamic linker (ld.so, or the loader of Windows) takes for a library name.
//
// The prediction is made from files. glibc itself is asked only about what depends on the processor: where a
// directory has a subdirectory such as glibc-hwcaps, or a path contains `$LIB` or `$PLATFORM`.
#pragma once

#include "base/directory_listings.hpp"
#include "base/paths.hpp"
#include "base/search_path.hpp"
#include "binary/binary.hpp"
#include "dynamic_linker/glibc_queries.hpp"
#include "dynamic_linker/ld_cache.hpp"

#include <set>

namespace cuda_pathfinder::core {

/// The step of the dynamic linker's search that finds a file.
enum class LookupRule {
  given, ///< the program or library that is being examined
  preload,
  path_in_name,
  rpath,
  library_path,
  runpath,
  cache,
  default_directory,
  glibc_trace,    ///< glibc's own answer, where it differs from the prediction
  python_preload, ///< the preload that cuda_pathfinder_wheel_install writes
  windows_program_directory,
  windows_system_directory,
  windows_working_directory,
  windows_path,
};

struct LibraryMatch {
  std::string file; ///< empty if there is none; a damaged file is a match, since the dynamic linker stops at it
  LookupRule rule = LookupRule::given;

  explicit operator bool() const { return !file.empty(); }
};

/// What the program or library that asks for a library adds to the search.
struct Requester {
  std::vector<SearchPath> rpaths; ///< its own DT_RPATH, then those of the objects that loaded it
  SearchPath runpath;
  bool ignores_default_directories = false;
  std::string program_directory; ///< `$ORIGIN` in LD_LIBRARY_PATH, and the first place that Windows looks in
};

class DynamicLinkerModel {
public:
  explicit DynamicLinkerModel(const Machine& machine) : machine_(machine) {}

  /// The file that a request for `name` gets, if no library of that name is loaded yet.
  LibraryMatch find(const std::string& name, const Requester& requester = {});
  /// The same for a name of which a part is unknown. On Linux, only an exact name can match.
  LibraryMatch find_matching(const NamePattern& pattern, const Requester& requester = {});
  /// The file that a request for `name` gets from one list of directories, such as a run path.
  std::string find_in(const SearchPath& directories, const std::string& name);
  /// The names that start with `prefix` among those that find() may have an answer for, without a run path.
  Strings names_starting_with(const std::string& prefix);
  /// The file that find_matching() gives, unless one in LD_PRELOAD or /etc/ld.so.preload has that SONAME.
  std::string file_in_use(const NamePattern& name, const Requester& requester = {});
  /// The files that are loaded into a program before any other.
  Strings preloads(const Requester& program);
  /// The directories of a run path, with `$ORIGIN`, `$LIB` and `$PLATFORM` expanded for an object in `origin`.
  Strings expand(std::string_view list, const std::string& origin, std::string_view separators = ":");
  /// The expanded DT_RUNPATH of a file, or else its DT_RPATH.
  const SearchPath& run_path_of(const std::string& file);
  /// Whether a directory holds the system's own libraries, such as /usr/lib. Those must stay out of a run path.
  bool is_system_directory(const std::string& directory);
  /// The files that were skipped so far though they have the right name: unreadable, or for another processor.
  [[nodiscard]] const std::set<std::string>& skipped_files() const { return skipped_files_; }
  /// What a file says about itself. Each file is read once.
  const Binary& binary(const std::string& file);
  /// For a file that has been changed since.
  void forget(const std::string& file) {
    binaries_.erase(file);
    run_paths_.erase(file);
  }
  /// The name by which programs ask for a library.
  std::string soname_of(const std::string& file) { return binary(file).soname_or(name_of(file)); }
  const LdCache& cache();

private:
  enum class FileVerdict { try_next, take, abandon_list };

  FileVerdict try_file(const std::string& file);
  const Strings& with_subdirectories(const std::string& directory);
  LibraryMatch find_by_path(const std::string& path, const Requester& requester);
  LibraryMatch find_in_system(const std::string& name, const Requester& requester);
  std::string find_in_cache(const std::string& name);
  LibraryMatch find_dll(const NamePattern& pattern, const Requester& requester);
  const Strings& library_path(const std::string& origin);
  const Strings& default_directories();
  const Strings& common_preloads();
  const GlibcFacts& facts();
  [[nodiscard]] bool may_use_system_directories() const;

  const Machine& machine_;
  std::set<std::string> skipped_files_;

  // Answers that are worked out once, when they are first needed.
  std::map<std::string, Binary> binaries_;
  std::map<std::string, SearchPath> run_paths_;
  std::map<std::string, Strings> subdirectories_;
  std::map<std::string, Strings> dlls_by_directory_;
  std::map<std::string, Strings> library_path_by_origin_;
  DirectoryListings listings_;
  std::optional<LdCache> cache_;
  std::optional<GlibcFacts> facts_;
  std::optional<Strings> default_directories_;
  Strings real_default_directories_;
  std::optional<Strings> preloads_;
};

} // namespace cuda_pathfinder::core
