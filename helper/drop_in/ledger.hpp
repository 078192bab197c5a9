// The ledger: which of a build directory's cache entries we may change, and which toolkit they belong to.
//
// It claims what we wrote, what the project found in a toolkit that we offered, and what CMake made by itself. A claim
// ends when the entry gets another value or type. All else is the user's. The ledger is itself a cache entry, so it is
// saved and deleted together with those that it describes.
#pragma once

#include "base/text.hpp"

#include <map>

namespace cuda_pathfinder::core {

struct CacheEntry {
  std::string type;
  std::string value;

  [[nodiscard]] std::string fingerprint() const { return digest(type + "=" + value); }
};

using CacheEntries = std::map<std::string, CacheEntry>;

/// Reads lines of the form `<name>:<type>=<value>`, as in CMakeCache.txt.
CacheEntries parse_cache_entries(std::string_view text);
/// Empty if there is no such entry.
CacheEntry entry_named(const CacheEntries& entries, const std::string& name);

constexpr const char* ledger_entry = "_CudaPathfinder_LEDGER";
constexpr const char* compiler_entry = "CMAKE_CUDA_COMPILER";
constexpr const char* architectures_entry = "CMAKE_CUDA_ARCHITECTURES";
constexpr const char* findcuda_root_entry = "CUDA_TOOLKIT_ROOT_DIR";

struct Claim {
  /// The ledger stores these as numbers. The last is no claim until a record of checks names its entry.
  enum class Origin { set_for_one_configure, set_by_us, found_in_toolkit, made_by_cmake, perhaps_by_a_check };

  Origin origin;
  std::string fingerprint;
};

/// A toolkit that the project was given.
struct Offer {
  bool is_made = false;
  std::string compiler{}; ///< the one that the CUDA language was to get; empty if that was left to CMake
  Strings directories{};  ///< the toolkit directory, and then those that its links lead to
};

struct Ledger {
  std::map<std::string, Claim> claims;
  Offer start;  ///< the drop-in's guess, before any language is enabled
  Offer search; ///< that of the first call that selects
  /// The compiler that the user chose, while the entry holds the path by which we run it. It is put back at the end.
  CacheEntry users_compiler;

  // These are set only during a configure, and after one that has failed.
  bool is_open = false;
  Strings other_entries;  ///< the names that had a value before our last offer, and are not claimed
  Strings removed_checks; ///< the results that we have removed, so that the project's checks run again
  std::string users_cudacxx;
  std::string offered_cudacxx;

  static Ledger parse(std::string_view text);
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool has_claim(const std::string& name) const {
    return claims.count(name) != 0 && claims.at(name).origin != Claim::Origin::perhaps_by_a_check;
  }
};

/// Whether a path or a list of flags names one of `directories`, or something in it.
bool leads_into(std::string_view value, const Strings& directories);

/// Claims those of `entries` that have appeared because of an offer, and those that `made_by_cmake` has as
/// `<name>=<value>`. `trees` is the directory of the build's toolkit trees.
void claim_new_entries(Ledger& ledger, const CacheEntries& entries, const Strings& made_by_cmake,
                       const std::string& trees);
/// Notes a new entry that has the type and the value of a check's result.
void note_possible_check(Ledger& ledger, const std::string& name, const CacheEntry& entry);
void drop_outdated_claims(Ledger& ledger, const CacheEntries& entries);

/// Version 1.0 kept these entries in the place of a ledger.
bool is_entry_of_version_1_0(const std::string& name);
Ledger ledger_from_version_1_0(const CacheEntries& entries, const std::string& trees);

} // namespace cuda_pathfinder::core
