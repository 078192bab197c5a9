// Decides which cache entries change when a project is given a toolkit. Only those that the ledger claims ever do.
#pragma once

#include "base/machine.hpp"
#include "drop_in/ledger.hpp"

namespace cuda_pathfinder::core {

/// The cache as one call from CMake finds it.
struct CacheState {
  CacheEntries entries;
  Ledger ledger;
  std::string trees;             ///< the directory of the build's toolkit trees
  std::string compiler;          ///< CMAKE_CUDA_COMPILER as the project sees it; a normal variable may hide the entry
  std::string examined_compiler; ///< the one that CMake has examined in this build directory, if any
  std::string configure_log{};   ///< CMake's record of the checks in earlier configures; empty before 3.26
  bool has_cuda_language = false;
  bool is_new_to_drop_in = false; ///< the directory has been configured without it
};

enum class Stage {
  start,  ///< the drop-in's guess, before any of the project's code
  search, ///< the first call that selects
  later,  ///< later calls keep to that one's install
};

struct CacheChanges {
  Ledger ledger; ///< with these changes made
  CacheEntries to_set;
  Strings to_remove;
  bool examines_compiler_again = false;
  Strings old_directories;     ///< the toolkits that the project no longer uses
  Strings still_in_old;        ///< the user's entries that lead into those
  Strings possible_checks;     ///< entries that stay, since no record says that a check has made them
  Strings checks_not_repeated; ///< results that we removed, and that this configure has not made again

  /// Sets an entry and claims it, unless the user or the project has set it.
  void set(const CacheEntries& entries, const std::string& name, const CacheEntry& entry, Claim::Origin origin);
};

/// The CUDA compiler that the user or the project has chosen; empty if none has.
std::string users_compiler(const CacheState& cache);

/// `offer.compiler` is empty if we have none, or if the user's needs no tree.
CacheChanges cache_changes(const CacheState& cache, Stage stage, Offer offer);

/// Gives the user's compiler back, and closes the ledger.
CacheChanges cache_changes_at_end(const CacheState& cache);

} // namespace cuda_pathfinder::core
