#include "drop_in/ledger.hpp"

#include "base/version.hpp"
#include "model/cmake_variables.hpp"

namespace cuda_pathfinder::core {
namespace {

// The text is a CMake list of items, each made of words with a space between them.

std::string ledger_item(const Strings& texts) {
  Strings escaped;
  for (const std::string& text : texts) {
    escaped.push_back(
        replace_all(replace_all(replace_all(replace_all(text, "%", "%25"), " ", "%20"), ";", "%3B"), "\n", "%0A"));
  }
  return join(escaped, " ") + ";";
}

Strings words_of_ledger_item(const std::string& item) {
  Strings texts = split_keeping_empty(item, " ");
  for (std::string& text : texts) {
    text = replace_all(replace_all(replace_all(replace_all(text, "%0A", "\n"), "%3B", ";"), "%20", " "), "%25", "%");
  }
  return texts;
}

std::string offer_item(const char* stage, const Offer& offer) {
  Strings texts{stage, offer.compiler};
  append(texts, offer.directories);
  return offer.is_made ? ledger_item(texts) : "";
}

} // namespace

CacheEntries parse_cache_entries(std::string_view text) {
  CacheEntries entries;
  for (const std::string& line : lines(text)) {
    const std::size_t equals = line.find('=');
    const std::size_t colon = line.rfind(':', equals);
    if (equals == std::string::npos || colon == std::string::npos || starts_with(line, "#") ||
        starts_with(line, "//")) {
      continue;
    }
    std::string value = line.substr(equals + 1);
    if (value.size() > 1 && value.front() == '\'' && value.back() == '\'') {
      value = value.substr(1, value.size() - 2);
    }
    entries[replace_all(line.substr(0, colon), "\"", "")] = {line.substr(colon + 1, equals - colon - 1), value};
  }
  return entries;
}

CacheEntry entry_named(const CacheEntries& entries, const std::string& name) {
  const auto entry = entries.find(name);
  return entry == entries.end() ? CacheEntry() : entry->second;
}

Ledger Ledger::parse(std::string_view text) {
  Ledger ledger;
  for (const std::string& item : split(text, ";")) {
    const Strings texts = words_of_ledger_item(item);
    if (texts.size() == 4 && texts[0] == "claim") {
      ledger.claims[texts[1]] = {static_cast<Claim::Origin>(Version::parse(texts[2]).major_number()), texts[3]};
    } else if (texts.size() >= 2 && is_one_of(texts[0], {"start", "search"})) {
      Offer& offer = texts[0] == "start" ? ledger.start : ledger.search;
      offer = {true, texts[1], {texts.begin() + 2, texts.end()}};
    } else if (texts.size() == 3 && texts[0] == "users-compiler") {
      ledger.users_compiler = {texts[1], texts[2]};
    } else if (texts.size() == 2 && texts[0] == "removed-check") {
      ledger.removed_checks.push_back(texts[1]);
    } else if (texts.size() >= 3 && texts[0] == "open") {
      ledger.is_open = true;
      ledger.users_cudacxx = texts[1];
      ledger.offered_cudacxx = texts[2];
      ledger.other_entries = {texts.begin() + 3, texts.end()};
    }
  }
  return ledger;
}

std::string Ledger::text() const {
  std::string result = offer_item("start", start) + offer_item("search", search);
  for (const auto& [name, claim] : claims) {
    result += ledger_item({"claim", name, std::to_string(static_cast<int>(claim.origin)), claim.fingerprint});
  }
  for (const std::string& name : removed_checks) {
    result += ledger_item({"removed-check", name});
  }
  if (!users_compiler.value.empty()) {
    result += ledger_item({"users-compiler", users_compiler.type, users_compiler.value});
  }
  if (is_open) {
    Strings texts{"open", users_cudacxx, offered_cudacxx};
    append(texts, other_entries);
    result += ledger_item(texts);
  }
  return result;
}

bool leads_into(std::string_view value, const Strings& directories) {
  const std::string text = std::string(value) + "/";
  return has_any(directories, [&](const std::string& directory) {
    return contains(text, directory + "/") || contains(text, directory + ";") || contains(text, directory + " ");
  });
}

void claim_new_entries(Ledger& ledger, const CacheEntries& entries, const Strings& made_by_cmake,
                       const std::string& trees) {
  // When CMake examines a compiler that it has stored before, it gives the entry another type.
  if (const CacheEntry compiler = entry_named(entries, compiler_entry);
      compiler.type == "STRING" && ledger.has_claim(compiler_entry) &&
      ledger.claims[compiler_entry].fingerprint == CacheEntry{"FILEPATH", compiler.value}.fingerprint()) {
    ledger.claims[compiler_entry].fingerprint = compiler.fingerprint();
  }
  drop_outdated_claims(ledger, entries);
  for (const auto& [name, entry] : entries) {
    const bool is_new = ledger.is_open && !has(ledger.other_entries, name) && !starts_with(name, "_CudaPathfinder_");
    // A toolkit's prefix may also hold CMake's own tools, and a root that the project sets steers the search.
    const bool is_result = !starts_with(name, "CMAKE_") && !ends_with(name, "_ROOT");
    const bool is_offered =
        leads_into(entry.value, ledger.start.directories) || leads_into(entry.value, ledger.search.directories);
    const bool is_answer_to_offer =
        name == compiler_entry &&
        (is_false_in_cmake(entry.value) || is_one_of(entry.value, {ledger.start.compiler, ledger.search.compiler}));
    if (has(made_by_cmake, name + "=" + entry.value) || (is_new && is_answer_to_offer)) {
      ledger.claims.emplace(name, Claim{Claim::Origin::made_by_cmake, entry.fingerprint()});
    } else if (is_new && name != compiler_entry && ((is_result && is_offered) || leads_into(entry.value, {trees}))) {
      ledger.claims.emplace(name, Claim{Claim::Origin::found_in_toolkit, entry.fingerprint()});
    } else if (is_new) {
      note_possible_check(ledger, name, entry);
    }
  }
  // FindCUDA resets itself when it sees its old root in this one.
  ledger.claims.erase("CUDA_TOOLKIT_ROOT_DIR_INTERNAL");
}

void note_possible_check(Ledger& ledger, const std::string& name, const CacheEntry& entry) {
  const bool is_answer =
      is_one_of(lower(entry.value), {"", "true", "false", "yes", "no", "on", "off", "failed_to_run"});
  if (entry.type == "INTERNAL" && !starts_with(name, "_CudaPathfinder_") &&
      (is_answer || Version::parse(entry.value).size() == 1)) {
    ledger.claims.emplace(name, Claim{Claim::Origin::perhaps_by_a_check, entry.fingerprint()});
  }
}

void drop_outdated_claims(Ledger& ledger, const CacheEntries& entries) {
  for (auto claim = ledger.claims.begin(); claim != ledger.claims.end();) {
    const bool holds = entry_named(entries, claim->first).fingerprint() == claim->second.fingerprint;
    claim = holds ? std::next(claim) : ledger.claims.erase(claim);
  }
}

bool is_entry_of_version_1_0(const std::string& name) {
  return starts_with(name, "_CudaPathfinder_START_") || starts_with(name, "_CudaPathfinder_SEARCH_") ||
         starts_with(name, "_CudaPathfinder_USERS_") || name == "_CudaPathfinder_CUDAARCHS";
}

Ledger ledger_from_version_1_0(const CacheEntries& entries, const std::string& trees) {
  const auto kept = [&](const std::string& name) { return entry_named(entries, "_CudaPathfinder_" + name); };
  const auto offer_of = [&](const std::string& stage) {
    const CacheEntry directory = kept(stage + "_DIRECTORY");
    return Offer{!directory.type.empty(), kept(stage + "_COMPILER").value, split(directory.value, ";")};
  };
  Ledger ledger;
  ledger.start = offer_of("START");
  ledger.search = offer_of("SEARCH");
  ledger.users_compiler = {"FILEPATH", kept("USERS_COMPILER").value};
  ledger.other_entries = split(kept("USERS_ENTRIES").value, ";");
  Strings made_by_cmake;
  for (const auto& [name, entry] : entries) {
    const bool is_of_drop_in =
        starts_with(name, "CUDAToolkit_") || name == "CUDA_CUDART" ||
        (starts_with(name, "CUDA_") && (ends_with(name, "_LIBRARY") || ends_with(name, "_EXECUTABLE")));
    if (entry.type == "UNINITIALIZED") {
      ledger.other_entries.push_back(name);
    } else if (entry.type == "INTERNAL" && is_of_drop_in) {
      ledger.claims[name] = {Claim::Origin::set_for_one_configure, entry.fingerprint()};
    } else if (name == compiler_entry && !kept("USERS_COMPILER").type.empty() &&
               (ledger.users_compiler.value.empty() || leads_into(entry.value, {trees}))) {
      made_by_cmake.push_back(name + "=" + entry.value);
    }
  }
  if (made_by_cmake.empty()) {
    ledger.other_entries.emplace_back(compiler_entry);
  }
  ledger.is_open = true;
  claim_new_entries(ledger, entries, made_by_cmake, trees);
  return ledger;
}

} // namespace cuda_pathfinder::core
