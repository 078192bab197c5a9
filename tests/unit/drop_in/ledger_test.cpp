// The ledger, against a model of what CMake and a project do to a cache. consumer/cases/ledger.cmake has the real
// CMake.
#include "drop_in/cache_changes.hpp"
#include "support/catch.hpp"

#include <random>

using namespace cuda_pathfinder::core;

namespace {

struct ModelProject {
  void apply(const CacheChanges& changes) {
    for (const std::string& name : changes.to_remove) {
      cache.entries.erase(name);
    }
    for (const auto& [name, entry] : changes.to_set) {
      cache.entries[name] = entry;
    }
    cache.ledger = Ledger::parse(changes.ledger.text());
    if (changes.examines_compiler_again) {
      cache.examined_compiler.clear();
    }
  }

  /// Makes an entry as find_library and set(CACHE) do: only if it is missing.
  void make(const std::string& name, const CacheEntry& entry, bool is_by_cmake = false) {
    if (cache.entries.emplace(name, entry).second && is_by_cmake) {
      made_by_cmake.push_back(name + "=" + entry.value);
    }
  }

  void update_ledger(const CacheEntries& entries) {
    claim_new_entries(cache.ledger, entries, made_by_cmake, cache.trees);
    drop_outdated_claims(cache.ledger, cache.entries);
    made_by_cmake.clear();
    cache.compiler = entry_named(cache.entries, compiler_entry).value;
  }

  void configure(const std::string& toolkit, bool fails) {
    cache.has_cuda_language = false;
    update_ledger(saved);
    const Offer offer{true, users_compiler(cache).empty() ? toolkit + "/bin/nvcc" : "", {toolkit}};
    apply(cache_changes(cache, Stage::start, offer));

    make("CMAKE_STRIP", {"FILEPATH", toolkit + "/bin/strip"});
    make(compiler_entry, {"FILEPATH", cache.ledger.offered_cudacxx}, /*is_by_cmake=*/true);
    if (cache.examined_compiler.empty()) {
      make(architectures_entry, {"STRING", toolkit == "/a" ? "52" : "75"}, /*is_by_cmake=*/true);
      cache.examined_compiler = value(compiler_entry);
    }
    cache.has_cuda_language = true;
    make("FOUND", {"FILEPATH", toolkit + "/lib/libnvrtc.so"});
    make("HAVE_FEATURE", {"INTERNAL", toolkit == "/a" ? "" : "1"}, /*is_by_cmake=*/true);
    make("FIRST_TOOLKIT", {"INTERNAL", toolkit.substr(1)});
    if (!fails) {
      update_ledger(cache.entries);
      CacheChanges changes = cache_changes(cache, Stage::search, offer);
      changes.set(cache.entries, "CUDA_CUDART", {"INTERNAL", toolkit + "/lib/libcudart.so"}, Claim::Origin::set_by_us);
      apply(changes);
      update_ledger(cache.entries);
      apply(cache_changes_at_end(cache));
    }
    saved = cache.entries;
  }

  [[nodiscard]] std::string value(const std::string& name) const { return entry_named(cache.entries, name).value; }

  CacheState cache{{}, {}, "/build/trees", "", ""};
  CacheEntries saved;
  Strings made_by_cmake;
};

} // namespace

TEST_CASE("no reconfigure changes an entry of the user's or the project's, and all others follow the toolkit") {
  for (unsigned seed = 1; seed <= 300; ++seed) {
    std::mt19937 random(seed);
    const auto one_of = [&](const Strings& choices) { return choices.at(random() % choices.size()); };
    ModelProject project;
    CacheEntries theirs;
    for (int step = 0; step < 10; ++step) {
      const std::string name =
          one_of({compiler_entry, architectures_entry, "FOUND", "HAVE_FEATURE", "CUDA_CUDART", "OTHER"});
      const CacheEntry given{one_of({"UNINITIALIZED", "FILEPATH", "STRING", "INTERNAL"}),
                             one_of({"/a/bin/nvcc", "/b/lib/libnvrtc.so", "75", "90", "1"})};
      // Giving an entry the very type and value that it has leaves no trace.
      if (random() % 3 == 0 && entry_named(project.cache.entries, name).fingerprint() != given.fingerprint()) {
        theirs[name] = project.cache.entries[name] = given;
      }
      const std::string toolkit = one_of({"/a", "/b", "/build/trees/c"});
      const bool fails = random() % 4 == 0;
      project.configure(toolkit, fails);
      theirs.insert({{"FIRST_TOOLKIT", project.cache.entries.at("FIRST_TOOLKIT")}});

      INFO("seed " << seed << ", step " << step);
      for (const auto& [their_name, entry] : theirs) {
        INFO(their_name);
        REQUIRE(entry_named(project.cache.entries, their_name).fingerprint() == entry.fingerprint());
      }
      REQUIRE((theirs.count("FOUND") != 0 || project.value("FOUND") == toolkit + "/lib/libnvrtc.so"));
      REQUIRE((theirs.count("HAVE_FEATURE") != 0 || project.value("HAVE_FEATURE").empty() == (toolkit == "/a")));
      REQUIRE((theirs.count(compiler_entry) != 0 || project.value(compiler_entry) == toolkit + "/bin/nvcc"));
      REQUIRE(project.cache.examined_compiler == project.value(compiler_entry));
      if (!fails) {
        const std::string ledger = project.cache.ledger.text();
        project.configure(toolkit, /*fails=*/false);
        REQUIRE(project.cache.ledger.text() == ledger);
      }
    }
  }
}

TEST_CASE("the entries of version 1.0 become a ledger") {
  const CacheEntries entries = parse_cache_entries(
      "// help\n_CudaPathfinder_START_DIRECTORY:INTERNAL=/a\n"
      "_CudaPathfinder_START_COMPILER:INTERNAL=/a/bin/nvcc\n_CudaPathfinder_USERS_COMPILER:INTERNAL=\n"
      "_CudaPathfinder_USERS_ENTRIES:INTERNAL=MINE;ALSO\nMINE:PATH=/a/include\n\"FOUND:IT\":PATH='/a/include '\n"
      "CMAKE_CUDA_COMPILER:FILEPATH=/a/bin/nvcc\nCMAKE_STRIP:FILEPATH=/a/bin/strip\nCUDA_CUDART:INTERNAL=/x\n");
  const Ledger ledger = ledger_from_version_1_0(entries, "/trees");
  Strings claimed;
  for (const auto& claim : ledger.claims) {
    claimed.push_back(claim.first);
  }
  CHECK(claimed == Strings{"CMAKE_CUDA_COMPILER", "CUDA_CUDART", "FOUND:IT"});
  CHECK(ledger.start.compiler == "/a/bin/nvcc");
  CHECK_FALSE(ledger.search.is_made);
}
