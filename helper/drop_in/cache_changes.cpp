#include "drop_in/cache_changes.hpp"

#include "base/paths.hpp"
#include "drop_in/check_records.hpp"
#include "model/cmake_variables.hpp"

namespace cuda_pathfinder::core {
namespace {

void remove_entry(CacheChanges& changes, const std::string& name) {
  if (changes.ledger.claims.erase(name) != 0) {
    changes.to_remove.push_back(name);
  }
}

std::string directory_of_offer(const Offer& offer) {
  return offer.directories.empty() ? "" : offer.directories.front();
}

/// Makes the project search again for what it has found in a toolkit that it no longer uses.
void forget_old_toolkit(const CacheState& cache, Stage stage, const Offer& offer, CacheChanges& changes) {
  // At the start, the project may have gone on to another toolkit than our guess. Later, it has been using that guess.
  Strings in_use = offer.directories;
  append(in_use, stage == Stage::start ? Strings() : cache.ledger.start.directories);
  Strings unused;
  for (const Offer* old : {&cache.ledger.start, &cache.ledger.search}) {
    std::copy_if(old->directories.begin(), old->directories.end(), std::back_inserter(unused),
                 [&](const std::string& directory) { return !has(in_use, directory); });
    if (!old->directories.empty() && !has(in_use, old->directories.front())) {
      add_unique(changes.old_directories, old->directories.front());
    }
  }
  for (const auto& [name, claim] : cache.ledger.claims) {
    CacheEntry entry = entry_named(cache.entries, name);
    if (claim.origin != Claim::Origin::found_in_toolkit) {
      continue;
    }
    if (entry.type == "STRING" && !is_absolute(entry.value) && !offer.directories.empty()) {
      // The project may have put flags together only once.
      for (const std::string& old : changes.old_directories) {
        entry.value = replace_all(entry.value, old, offer.directories.front());
      }
      changes.set(cache.entries, name, entry, claim.origin);
    } else if (!leads_into(entry.value, in_use)) {
      remove_entry(changes, name);
    }
  }
  for (const auto& [name, entry] : cache.entries) {
    const bool is_tool_of_cmake = starts_with(name, "CMAKE_") && entry.type == "FILEPATH";
    if (!cache.ledger.has_claim(name) && entry.type != "INTERNAL" && !is_tool_of_cmake &&
        leads_into(entry.value, unused)) {
      changes.still_in_old.push_back(name);
    }
  }
}

/// Removes what we and CMake have worked out, since it may depend on the release.
void forget_old_results(const CacheState& cache, CacheChanges& changes) {
  using Origin = Claim::Origin;
  const std::map<std::string, bool> logged = results_in_configure_log(cache.configure_log);
  for (const auto& [name, claim] : cache.ledger.claims) {
    const CacheEntry entry = entry_named(cache.entries, name);
    // Another value than the check's is that of the user or the project.
    const bool is_logged = logged.count(name) != 0 && logged.at(name) == !is_false_in_cmake(entry.value);
    if (claim.origin == Origin::perhaps_by_a_check && !is_logged) {
      if (!contains(name, "CMAKE_") && (logged.empty() || !entry.value.empty())) {
        changes.possible_checks.push_back(name);
      }
    } else if (claim.origin != Origin::found_in_toolkit && !is_one_of(name, {compiler_entry, architectures_entry})) {
      remove_entry(changes, name);
      // An exit status is left out: try_run gives none if its source no longer compiles.
      const bool is_yes_or_no = entry.type == "INTERNAL" && is_one_of(entry.value, {"", "1", "TRUE", "FALSE"});
      if (is_yes_or_no && (is_logged || claim.origin == Origin::made_by_cmake)) {
        add_unique(changes.ledger.removed_checks, name);
      }
    }
  }
}

/// The compiler is offered through CUDACXX, so check_language still tests it, and the project's own choice still wins.
/// The entry changes only if this stage has another answer than in the last configure.
void offer_compiler(const CacheState& cache, Stage stage, Offer& offer, CacheChanges& changes) {
  const Ledger& old = cache.ledger;
  const std::string users = users_compiler(cache);
  const CacheEntry entry = entry_named(cache.entries, compiler_entry);
  // We cannot replace a normal variable, such as a toolchain file's, or a compiler that comes with arguments.
  const bool is_hidden = !users.empty() && users == cache.compiler && users != entry.value;
  const std::string offered = is_hidden || contains(users, " -") || contains(users, ";-") ? "" : offer.compiler;
  changes.ledger.offered_cudacxx = offered;
  offer.compiler = offered.empty() ? users : offered;

  const Offer& previous = stage == Stage::search && old.search.is_made ? old.search : old.start;
  const bool has_changed = !previous.is_made || previous.compiler != offer.compiler;
  if (!old.has_claim(compiler_entry)) {
    // The user's own nvcc works only through the tree, and CMake would take a normal variable for a change of compiler.
    if (!offered.empty() && users == entry.value && !users.empty() && offered != users) {
      changes.ledger.users_compiler = entry;
      changes.ledger.claims[compiler_entry] = {};
      changes.set(cache.entries, compiler_entry, {"FILEPATH", offered}, Claim::Origin::set_by_us);
    }
  } else if (has_changed && is_false_in_cmake(entry.value)) {
    // check_language has tried the guess of this configure, and its answer must hold for the next one too.
    if (stage == Stage::start || !old.start.is_made) {
      remove_entry(changes, compiler_entry);
    }
  } else if (has_changed && (offered.empty() ? users == old.users_cudacxx : stage == Stage::start && users.empty())) {
    remove_entry(changes, compiler_entry);
  } else if (has_changed) {
    changes.set(cache.entries, compiler_entry, {"FILEPATH", offer.compiler}, Claim::Origin::set_by_us);
  }

  // Left to itself, CMake would answer a new compiler by deleting the whole cache.
  if (has_changed && !cache.examined_compiler.empty() &&
      (cache.examined_compiler != offer.compiler || has(changes.to_remove, compiler_entry))) {
    changes.examines_compiler_again = true;
    remove_entry(changes, architectures_entry); // the old compiler's default, which the new one may not support
  }
}

} // namespace

void CacheChanges::set(const CacheEntries& entries, const std::string& name, const CacheEntry& entry,
                       Claim::Origin origin) {
  const CacheEntry present = entry_named(entries, name);
  if (present.type.empty() || ledger.has_claim(name) || has(to_remove, name) || present.value == name + "-NOTFOUND") {
    to_set[name] = entry;
    ledger.claims[name] = {origin, entry.fingerprint()};
  }
}

std::string users_compiler(const CacheState& cache) {
  const Ledger& ledger = cache.ledger;
  if (is_false_in_cmake(cache.compiler)) {
    return ledger.users_cudacxx;
  }
  const bool is_ours = cache.compiler == entry_named(cache.entries, compiler_entry).value
                           ? ledger.has_claim(compiler_entry)
                           : leads_into(cache.compiler, {cache.trees}) || cache.compiler == ledger.offered_cudacxx;
  if (!is_ours) {
    return cache.compiler;
  }
  return ledger.users_compiler.value.empty() ? ledger.users_cudacxx : ledger.users_compiler.value;
}

CacheChanges cache_changes(const CacheState& cache, Stage stage, Offer offer) {
  CacheChanges changes;
  Ledger& ledger = changes.ledger = cache.ledger;
  // CMake keeps what CUDACXX named when it stored the compiler, and so do we.
  if (const std::string users = users_compiler(cache); users != ledger.users_compiler.value) {
    ledger.users_compiler = {"FILEPATH", users == ledger.users_cudacxx ? users : ""};
  }
  for (const auto& [name, claim] : cache.ledger.claims) {
    if (stage == Stage::start && claim.origin == Claim::Origin::set_for_one_configure) {
      remove_entry(changes, name);
    }
  }
  if (stage != Stage::later) {
    Offer& own = stage == Stage::start ? ledger.start : ledger.search;
    const bool has_other_toolkit = own.is_made ? directory_of_offer(own) != directory_of_offer(offer)
                                               : stage == Stage::start && cache.is_new_to_drop_in;
    if (has_other_toolkit) {
      forget_old_toolkit(cache, stage, offer, changes);
    }
    // Only the start can be sure that a result is an earlier configure's.
    if (has_other_toolkit && stage == Stage::start) {
      forget_old_results(cache, changes);
    }
    if (cache.has_cuda_language) {
      offer.compiler = ledger.start.compiler;
    } else {
      offer_compiler(cache, stage, offer, changes);
    }
    if (stage == Stage::start && (has_other_toolkit || own.compiler != offer.compiler)) {
      ledger.search = {};
    }
    own = offer;
  }
  ledger.is_open = ledger.start.is_made || ledger.search.is_made;
  ledger.other_entries.clear();
  for (const auto& [name, entry] : cache.entries) {
    const bool may_be_found_yet = name != compiler_entry && entry.type != "INTERNAL" &&
                                  (entry.value.empty() || ends_with(entry.value, "NOTFOUND"));
    if (!has(changes.to_remove, name) && !ledger.has_claim(name) && !may_be_found_yet) {
      ledger.other_entries.push_back(name);
    }
  }
  return changes;
}

CacheChanges cache_changes_at_end(const CacheState& cache) {
  CacheChanges changes;
  Ledger& ledger = changes.ledger = cache.ledger;
  const std::string compiler = entry_named(cache.entries, compiler_entry).value;
  const bool holds_our_path = compiler == ledger.offered_cudacxx;
  ledger.is_open = false;
  changes.checks_not_repeated =
      all_where(ledger.removed_checks, [&](const auto& name) { return cache.entries.count(name) == 0; });
  ledger.removed_checks.clear();
  // CMake could not do without the full path of a compiler that was named as a mere `nvcc`.
  if (holds_our_path && !is_absolute(ledger.users_compiler.value)) {
    return changes;
  }
  if (ledger.has_claim(compiler_entry) && !ledger.users_compiler.value.empty() && !is_false_in_cmake(compiler)) {
    if (holds_our_path) {
      changes.to_set[compiler_entry] = ledger.users_compiler;
    }
    ledger.claims.erase(compiler_entry);
  }
  ledger.users_compiler = {};
  return changes;
}

} // namespace cuda_pathfinder::core
