// No sequence of our commands removes or changes a file that we did not write.
#include "base/directory_trees.hpp"
#include "pin/bundle.hpp"
#include "platform/process.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

#include <random>

using namespace test;

namespace {

struct OwnershipWorld : World {
  OwnershipWorld() {
    venv("old", "12.9");
    venv("new", "13.1");
    set("CUDA_PATHFINDER_CACHE_DIR", "@/area/cache");
    file("one/liba.so", "one");
    file("two/liba.so", "two");
  }

  std::string write_tree(const std::string& environment) {
    set("VIRTUAL_ENV", "@/" + environment);
    return run("toolkit @/area/tree");
  }

  std::string one_of(const Strings& choices) { return choices.at(random() % choices.size()); }

  /// The user adds a file or a link beside one of ours, or puts one in its place.
  void act_as_user() {
    Strings places{"tree/src/main.c",
                   "tree/include/cudnn.h",
                   "tree/bin/nvcc",
                   "tree.cuda-pathfinder-backup/notes",
                   "tree.cuda-pathfinder-1/notes",
                   "cache/fetched/sites/example.org/index.html",
                   "cache/fetched/scratch/123/notes",
                   "bundle/liba.so",
                   "cuda.lock"};
    for (const std::string& present : files_below(path("area"))) {
      if (!starts_with(name_of(present), ".") && !starts_with(present, "cache/") && random() % 8 == 0) {
        places.push_back(present);
      } else if (random() % 8 == 0) {
        places.push_back(present + ".mine");
      }
    }
    const std::string place = path("area/" + one_of(places));
    if (real_path(parent_of(place)) != parent_of(place)) {
      return; // that would write into an install
    }
    remove_file(place);
    if (random() % 4 == 0 ? make_link(place, path("mine")) : write_file(place, "mine")) {
      users_files[place] = file_fingerprint(place);
    }
  }

  void act_as_product() {
    const std::string action = one_of({"toolkit", "toolkit", "fetch", "lock", "remove", "bundle"});
    try {
      if (action == "toolkit") {
        successes += write_tree(one_of({"old", "new"})).front() == '0' ? 1 : 0;
      } else if (action == "bundle") {
        const std::string library = path(one_of({"one", "two"}) + "/liba.so");
        prepare_bundle(path("area/bundle"), {{name_of(library), library}}, {"p/app", ""}, {"p/app"});
        file("area/bundle/liba.so", read_start(library, 10));
      } else if (action == "remove") {
        static_cast<void>(run("cache remove all"));
      } else {
        cache_wheels("area/cache", "13.1", "crt nvrtc");
        static_cast<void>(run((action == "lock" ? "lock nvrtc" : "find crt --fetch --sources fetched") +
                              std::string(" --lock-file @/area/cuda.lock")));
      }
    } catch (const UsageError&) { // NOLINT(bugprone-empty-catch): a refusal loses nothing
    }
  }

  std::mt19937 random{0}; // NOLINT(bugprone-random-generator-seed): a test must be repeatable
  std::map<std::string, std::string> users_files;
  int successes = 0;
};

} // namespace

TEST_CASE_METHOD(OwnershipWorld, "no sequence of commands removes or changes a file of the user's") {
  for (unsigned seed = 1; seed <= 25; ++seed) {
    random.seed(seed);
    users_files.clear();
    remove_directory(path("area"));
    for (int step = 0; step < 20; ++step) {
      if (random() % 3 == 0) {
        act_as_user();
      }
      act_as_product();
      for (const auto& [place, fingerprint] : users_files) {
        INFO("seed " << seed << ", step " << step << ": " << shorten(place));
        REQUIRE(file_fingerprint(place) == fingerprint);
      }
    }
  }
  CHECK(successes > 50);
}

TEST_CASE_METHOD(OwnershipWorld, "a tree changes its release around the user's files, also if it has no record") {
  REQUIRE_THAT(write_tree("new"), starts_with_text("0 "));
  const Strings as_new = files_below(path("area/tree"));
  if (GENERATE(false, true)) {
    remove("area/tree/.cuda-pathfinder-files"); // as version 1.0 wrote it
  }
  file("area/tree/include/cudnn.h", "mine");
  link("area/tree/lib64/libmine.so", "@/mine");
  REQUIRE_THAT(write_tree("old"), starts_with_text("0 "));
  CHECK(real_path(path("area/tree/lib64/libcudart.so")) ==
        path("old/lib/python3.12/site-packages/nvidia/cuda_runtime/lib/libcudart.so.12"));
  CHECK_FALSE(is_link(path("area/tree/lib64/libcudart.so.13")));
  REQUIRE_THAT(write_tree("new"), starts_with_text("0 "));
  remove("area/tree/include/cudnn.h");
  remove("area/tree/lib64/libmine.so");
  CHECK(files_below(path("area/tree")) == as_new);
}

TEST_CASE_METHOD(OwnershipWorld, "a changed header stays with its release, and stops a change to another") {
  REQUIRE_THAT(write_tree("new"), starts_with_text("0 "));
  for (const char* name : {"include/cuda.h", "version.json", "lib64/stubs/libcuda.so"}) {
    remove(std::string("area/tree/") + name);
  }
  file("area/tree/include/cuda.h", "patched");
  CHECK_THAT(write_tree("new"), starts_with_text("0 "));
  CHECK(is_file(path("area/tree/version.json")));
  CHECK(is_file(path("area/tree/lib64/stubs/libcuda.so")));
  CHECK_THAT(write_tree("old"), starts_with_text("2 ") && has_text("include/cuda.h"));
  CHECK(read_start(path("area/tree/include/cuda.h"), 10) == "patched");
  CHECK(is_link(path("area/tree/lib64/libcudart.so.13")));
}

TEST_CASE_METHOD(OwnershipWorld, "an empty directory gets the tree, and is not replaced") {
  REQUIRE(make_directory(path("area/tree")).empty());
  const std::string identity = file_identity(path("area/tree"));
  CHECK_THAT(write_tree("new"), starts_with_text("0 "));
  CHECK(file_identity(path("area/tree")) == identity);
}
