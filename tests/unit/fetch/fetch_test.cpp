#include "base/directory_trees.hpp"
#include "fetch/fetch_error.hpp"
#include "fetch/lock_file.hpp"
#include "fetch/wheel_cache.hpp"
#include "installs/wheel_names.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

namespace {

/// A machine without pip or uv, so all that a search fetches must come from the cache.
struct FetchWorld : World {
  FetchWorld() { set("CUDA_PATHFINDER_CACHE_DIR", "@/cache"); }

  void cache(const std::string& release) const { cache_wheels("cache", release); }

  [[nodiscard]] std::string lock_file() const { return read_start(path("cuda.lock"), 10000); }

  [[nodiscard]] std::string find_with_lock(const std::string& arguments) const {
    return run("find " + arguments + " --fetch --lock-file @/cuda.lock");
  }
};

std::string parsed_requirements(const std::string& text) {
  return replace_all(requirements_text(parse_lock(text, "file").wheels), " \\\n    --hash=sha256:", " ");
}

} // namespace

TEST_CASE("a requirement admits the versions that its text does") {
  const WheelRequirement release{"a", {13, 2}};
  CHECK(release.text() == "a==13.2.*");
  CHECK(release.admits({13, 2, 86}));
  CHECK_FALSE(release.admits({13, 20}));

  const WheelRequirement range{"a", {13}, {13, 1}, {13, 3}};
  CHECK(range.text() == "a==13.*,>=13.1,<13.3");
  CHECK_FALSE(range.admits({13, 0, 96}));
  CHECK(range.admits({13, 1, 0}));
  CHECK_FALSE(range.admits({13, 3, 0}));
}

TEST_CASE("requirements are read as pip and uv write them") {
  CHECK(parsed_requirements("# made by uv\n--index-url https://example.invalid\nB_c==2.0 \\\n  --hash=sha256:FF \\\n"
                            "  --hash=sha256:aa\n  # via x\na==1\n") == "a==1\nb-c==2.0 aa ff\n");
  CHECK(parsed_requirements("\xEF\xBB\xBF"
                            "a[x] == 1 ; os_name == 'posix' \\\r\n\t--hash sha256:aa") == "a==1 aa\n");
  CHECK(parsed_requirements("\n \n").empty());
}

TEST_CASE("a requirement that is not a name and a version never reaches a path or an installer") {
  for (const char* line : {"a", "a>=1", "a==1.*", "a==", "==1", "../a==1", "a==1/../2", "-r other.txt", "-e ==1",
                           "a @ https://example.invalid/a.whl", "--hash=sha256:aa"}) {
    CAPTURE(line);
    CHECK_THROWS_AS(parse_lock(line, "file"), FetchError);
  }
}

TEST_CASE_METHOD(FetchWorld, "a faulty lock file is named with its fault, and is kept") {
  cache("13.0");
  const std::map<std::string, std::string> faults = {
      {"nvidia-cuda-crt>=13 --hash=sha256:ab\n", "has \"nvidia-cuda-crt>=13\" in line 1, which is not of"},
      {"nvidia-cuda-crt==13.0.85\n", "has no --hash=sha256: for nvidia-cuda-crt==13.0.85."},
      {"requests==2.0 --hash=sha256:ab\n", "names requests, which is not one of NVIDIA's wheels"},
      {"nvidia-nvvm==13.0.85 --hash=sha256:ab\nnvidia-nvvm==13.1.85 --hash=sha256:ab\n", "is not of one CUDA release."},
  };
  for (const auto& [content, fault] : faults) {
    file("cuda.lock", content);
    CHECK_THAT(find_with_lock("crt"), starts_with_text("1 ") && has_text("The lock file @/cuda.lock " + fault));
    CHECK(lock_file() == content);
  }
}

TEST_CASE_METHOD(FetchWorld, "fetched wheels are not searched unless fetching is on") {
  cache("13.0");
  CHECK_THAT(run("find nvrtc"), starts_with_text("1 ") && has_text("Or:  add --fetch"));
  CHECK_THAT(run("find nvrtc --fetch"),
             starts_with_text("0 nvrtc 13.0.85: @/cache/fetched/sites/") && has_text("via fetched"));
  set("CudaPathfinder_FETCH", "ON");
  CHECK_THAT(run("find nvrtc"), starts_with_text("0 "));
  CHECK_THAT(run("find nvrtc --fetch=OFF"), starts_with_text("1 "));
}

TEST_CASE_METHOD(FetchWorld, "a switch means what it says, and an unknown value is an error") {
  cache("13.0");
  for (const char* off : {"OFF ", "off\r", " 0"}) {
    set("CudaPathfinder_FETCH", off);
    CHECK_THAT(run("find nvrtc"), starts_with_text("1 ") && has_text("add --fetch"));
  }
  set("CudaPathfinder_FETCH", " Yes\r");
  CHECK_THAT(run("find nvrtc"), starts_with_text("0 "));
  set("CudaPathfinder_FETCH", "never");
  CHECK_THAT(run("find nvrtc"),
             starts_with_text("2 ") && has_text("CudaPathfinder_FETCH is \"never\". Write ON or OFF."));
  CHECK_THAT(run("find nvrtc --fetch=maybe"), starts_with_text("2 ") && has_text("--fetch is \"maybe\""));
}

TEST_CASE_METHOD(FetchWorld, "a tilde that the shell has left stands for the home directory") {
  cache("13.0");
  set("HOME", "@/home");
  CHECK_THAT(run("find crt --fetch --lock-file=~/cuda.lock"), starts_with_text("0 "));
  CHECK(is_file(path("home/cuda.lock")));
}

TEST_CASE_METHOD(FetchWorld, "without pip and uv, the message says what to install") {
  CHECK_THAT(run("find nvrtc --fetch --format json"), has_text(R"("code": "no_installer")") && has_text("python3-pip"));
}

TEST_CASE_METHOD(FetchWorld, "an environment gets only what it lacks, in its own release") {
  cache("13.0");
  cache("13.2");
  toolkit("system/usr/local/cuda", "13.0");
  venv("venv", "13.2", "cudart cupti cccl");
  CHECK_THAT(find_with_lock("cupti"), starts_with_text("0 cupti 13.2.85: @/venv/"));
  CHECK(parsed_requirements(lock_file()) == "nvidia-cuda-crt==13.2.85 ab\n");
}

TEST_CASE_METHOD(FetchWorld, "a complete install needs no fetching, and gets no lock file") {
  toolkit("system/usr/local/cuda", "13.0");
  CHECK_THAT(find_with_lock("cupti nvrtc"), starts_with_text("0 ") && has_text("via default-root"));
  CHECK(list_directory(path("")) == Strings{"system"});
}

TEST_CASE_METHOD(FetchWorld, "what another build fetches later changes no build") {
  cache("13.1");
  cache("13.0");
  cache("13.2");
  CHECK_THAT(run("find nvrtc --fetch"), starts_with_text("0 nvrtc 13.1.85"));
  CHECK_THAT(run("find nvrtc --fetch --require-cuda 13.2..."), starts_with_text("0 nvrtc 13.2.85"));
}

TEST_CASE_METHOD(FetchWorld, "a lock file decides the release, and must cover the request") {
  cache("13.0");
  cache("13.2");
  CHECK_THAT(find_with_lock("cudart --require-cuda 13.2"), starts_with_text("0 cudart 13.2.85"));
  const std::string written = lock_file();
  CHECK_THAT(find_with_lock("cudart"), starts_with_text("0 cudart 13.2.85"));
  CHECK_THAT(find_with_lock("nvrtc"), starts_with_text("1 ") && has_text("does not have it.") &&
                                          has_text("Fix: cuda-pathfinder lock nvrtc --lock-file @/cuda.lock"));
  CHECK_THAT(find_with_lock("cudart --require-cuda 13.0"),
             starts_with_text("1 ") && has_text("is for CUDA 13.2, but CUDA 13.0 was asked for."));
  venv("venv", "13.0");
  CHECK_THAT(find_with_lock("cudart"),
             starts_with_text("1 ") && has_text("is for CUDA 13.2, but the search has led to @/venv/"));
  CHECK_THAT(find_with_lock("cudart --sources fetched"), starts_with_text("0 cudart 13.2.85"));
  CHECK(lock_file() == written);
}

TEST_CASE_METHOD(FetchWorld, "the machine's toolkit fills no gap in the lock file of a whole CUDA") {
  cache("13.0");
  CHECK_THAT(find_with_lock("cudart"), starts_with_text("0 "));
  toolkit("system/usr/local/cuda", "13.0");
  CHECK_THAT(find_with_lock("cudart cupti"), starts_with_text("1 ") && has_text("does not have it."));
  set("CudaPathfinder_LOCK_FILE", "@/cuda.lock");
  CHECK_THAT(run("find cudart cupti --fetch"), starts_with_text("1 ") && has_text("Fix: cuda-pathfinder lock cupti"));
}

TEST_CASE_METHOD(FetchWorld, "what a lock file has or lacks is never passed over in silence") {
  cache("13.0");
  CHECK_THAT(find_with_lock("cudart"), starts_with_text("0 "));
  CHECK_THAT(find_with_lock("cudart --optional nvrtc"),
             starts_with_text("0 ") && has_text("The build needs nvidia-cuda-nvrtc"));
  venv("venv", "13.0");
  CHECK_THAT(find_with_lock("cudart"),
             starts_with_text("0 ") && !has_text("warning") && has_text("but cudart comes from @/venv"));
  const std::string record = "venv/lib/python3.12/site-packages/nvidia_cuda_runtime-13.0.";
  remove(record + "85.dist-info");
  file(record + "96.dist-info/RECORD");
  CHECK_THAT(find_with_lock("cudart"), starts_with_text("0 ") && has_text("but version 13.0.96"));
}

TEST_CASE_METHOD(FetchWorld, "fetching mends an environment whose gap a toolkit of another release has filled") {
  cache("13.2");
  toolkit("system/usr/local/cuda", "13.0");
  venv("venv", "13.2", "cudart crt cccl");
  CHECK_THAT(run("find cudart cupti"), starts_with_text("1 ") && has_text("add --fetch"));
  CHECK_THAT(run("find cudart --sources fetched"), starts_with_text("1 ") && has_text("add --fetch"));
  CHECK_THAT(find_with_lock("cudart cupti"), starts_with_text("0 "));
  CHECK(parsed_requirements(lock_file()) == "nvidia-cuda-cupti==13.2.85 ab\n");
}

TEST_CASE_METHOD(FetchWorld, "a cached wheel does not serve a lock file with another hash") {
  cache("13.0");
  file("cuda.lock", "nvidia-cuda-crt==13.0.85 --hash=sha256:cd\n");
  CHECK_THAT(find_with_lock("crt"), starts_with_text("1 ") && has_text("needs pip or uv"));
  file("cuda.lock", "nvidia-cuda-crt==13.0.85 --hash=sha256:cd --hash=sha256:ab\n");
  CHECK_THAT(find_with_lock("crt"), starts_with_text("0 crt 13.0.85"));
}

TEST_CASE_METHOD(FetchWorld, "a root that has no CUDA is not hidden by a download") {
  cache("13.0");
  file("empty/README");
  CHECK_THAT(run("find nvrtc --fetch --toolkit-root @/empty"), starts_with_text("1 ") && has_text("is not in"));
  CHECK_THAT(run("find nvrtc --fetch --root nvrtc=@/empty"), starts_with_text("1 ") && has_text("is not in"));
}

TEST_CASE_METHOD(FetchWorld, "removing a wheel takes its files out of the sites, and no others") {
  cache("13.0");
  CHECK_THAT(run("find crt --fetch"), starts_with_text("0 "));
  CHECK_THAT(run("find nvrtc --fetch"), starts_with_text("0 "));
  CHECK(list_directory(path("cache/fetched/sites")).size() == 2);
  CHECK_THAT(run("cache remove nvidia-cuda-crt nvidia-cuda-nvrtc==13.1.85"),
             starts_with_text("2 ") && has_text("has no wheel"));
  CHECK_THAT(run("cache remove NVIDIA_cuda_nvrtc==13.0.85"),
             starts_with_text("0 Removed\n") && has_text("nvidia-cuda-nvrtc"));
  const std::string left = join(files_below(path("cache/fetched/sites")), " ");
  CHECK_THAT(left, has_text("libcudart.so.13") && !has_text("nvrtc"));
  CHECK_THAT(run("cache"), has_text("nvidia-cuda-crt") && !has_text("nvrtc"));
  CHECK_THAT(run("cache remove all"), starts_with_text("0 "));
  CHECK(WheelCache(path("cache")).all().empty());
  CHECK(list_directory(path("cache/fetched/sites")).empty());
}

TEST_CASE_METHOD(FetchWorld, "the fix for a lock file that lacks wheels keeps all that the file has") {
  cache("13.0");
  cache("13.2");
  const std::string mine = "# mine\nnvidia-cuda-crt==13.2.85 --hash=sha256:cd --hash=sha256:ab";
  file("cuda.lock", mine);
  const std::string refusal = find_with_lock("nvrtc cupti");
  const std::string fix = "lock cupti nvrtc cudart --lock-file @/cuda.lock";
  REQUIRE_THAT(refusal, has_text("Fix: cuda-pathfinder " + fix));
  CHECK_THAT(run(fix), starts_with_text("0 Added ") && has_text("Added nvidia-cuda-nvrtc==13.2.85\n"));
  CHECK_THAT(lock_file(), starts_with_text(mine + "\n"));
  CHECK_THAT(find_with_lock("nvrtc cupti"), starts_with_text("0 ") && has_text("nvrtc 13.2.85"));
}

TEST_CASE_METHOD(FetchWorld, "a new lock file follows a link, and replaces no file that has appeared") {
  link("cuda.lock", "shared/real.lock");
  write_lock_file(path("cuda.lock"), "first", std::nullopt);
  CHECK(read_start(path("shared/real.lock"), 100) == "first");
  CHECK_THROWS_WITH(write_lock_file(path("cuda.lock"), "second", std::nullopt), has_text("was left as it is"));
  CHECK(is_link(path("cuda.lock")));
  CHECK(lock_file() == "first");
}

TEST_CASE_METHOD(FetchWorld, "a lock file that is named is obeyed, written or explained") {
  cache("13.0");
  toolkit("system/usr/local/cuda", "13.0");
  CHECK_THAT(find_with_lock("cudart"), has_text("was not written, since nothing was fetched"));
  CHECK_THAT(run("find cudart --lock-file @/cuda.lock"), has_text("is not used, since"));
  CHECK_THAT(find_with_lock("cudart --sources fetched --optional nvJitLink"),
             starts_with_text("0 ") && has_text("was not written, since a download has failed"));
  CHECK_FALSE(is_file(path("cuda.lock")));
  CHECK_THAT(find_with_lock("cudart --sources fetched"), has_text("Wrote the lock file @/cuda.lock"));
  CHECK_THAT(find_with_lock("cudart"), has_text("Obeyed the lock file @/cuda.lock (CUDA 13.0)\n"));
  for (const char* text : {"", "# a comment\n"}) {
    file("cuda.lock", text);
    CHECK_THAT(find_with_lock("cudart"), starts_with_text("1 ") && has_text("names no package"));
  }
  CHECK_THAT(run("find cudart --fetch --sources fetched --lock-file @/pylock.toml"),
             starts_with_text("1 ") && has_text("is TOML"));
  CHECK_FALSE(is_file(path("pylock.toml")));
}

TEST_CASE_METHOD(FetchWorld, "with --locked, whatever the lock file does not cover is an error") {
  cache("13.0");
  toolkit("system/usr/local/cuda", "13.0");
  CHECK_THAT(run("find cudart --fetch --locked"), starts_with_text("2 ") && has_text("no lock file is named"));
  CHECK_THAT(run("find cudart --locked --lock-file @/cuda.lock"), starts_with_text("2 ") && has_text("(--fetch)"));
  set("CudaPathfinder_LOCKED", "ON");
  CHECK_THAT(find_with_lock("cudart"),
             starts_with_text("1 ") && has_text("Fix: cuda-pathfinder lock cudart --lock-file"));
  CHECK_FALSE(is_file(path("cuda.lock")));

  file("cuda.lock", "nvidia-cuda-crt==13.0.85 --hash=sha256:ab\n");
  CHECK_THAT(find_with_lock("cudart --locked=OFF"),
             starts_with_text("0 ") && has_text("but cudart comes from @/system"));
  CHECK_THAT(find_with_lock("cudart"),
             starts_with_text("1 ") && has_text("Fix: cuda-pathfinder lock cudart --lock-file"));
  CHECK_THAT(run("lock cudart --lock-file @/cuda.lock"), starts_with_text("0 "));
  CHECK_THAT(find_with_lock("cudart"), starts_with_text("0 cudart 13.0.85: @/cache/"));
  CHECK_THAT(find_with_lock("cudart --optional nvrtc"), starts_with_text("1 ") && has_text("does not have it."));
}

TEST_CASE_METHOD(FetchWorld, "a site is linked again from wheels that are sound, and a damaged wheel is refused") {
  cache("13.0");
  CHECK_THAT(run("find crt --fetch"), starts_with_text("0 "));
  const std::string header = "nvidia/cu13/include/crt/host_defines.h";
  const std::string in_site =
      "cache/fetched/sites/" + list_directory(path("cache/fetched/sites")).at(0) + "/site-packages/" + header;
  remove(in_site);
  CHECK_THAT(run("find crt --fetch"), starts_with_text("0 "));
  CHECK(is_file(path(in_site)));

  remove(in_site);
  remove_file(under(WheelCache(path("cache")).find({"nvidia-cuda-crt"}, machine.target).value().files(), header));
  CHECK_THAT(run("find crt --fetch"), starts_with_text("1 ") && has_text("nvidia-cuda-crt==13.0.85 is damaged") &&
                                          has_text("Fix: restore the cache"));
}

TEST_CASE_METHOD(FetchWorld, "a wheel that is fetched again replaces its damaged file in every site") {
  cache("13.0");
  CHECK_THAT(run("find crt --fetch"), starts_with_text("0 "));
  CHECK_THAT(run("find cudart --fetch"), starts_with_text("0 "));
  const std::string header = "nvidia/cu13/include/crt/host_defines.h";
  file("again/" + header, "sound");
  file("again/nvidia_cuda_crt-13.0.85.dist-info/RECORD", header + ",,\n");
  const WheelCache wheel_cache(path("cache"));
  const CachedWheel wheel = wheel_cache.find({"nvidia-cuda-crt"}, machine.target).value();
  wheel_cache.restore(wheel, {wheel.pin, wheel.own_hashes, path("again")});

  const Strings sites = list_directory(path("cache/fetched/sites"));
  CHECK(sites.size() == 2);
  for (const std::string& site : sites) {
    CHECK(read_start(under(under(path("cache/fetched/sites"), site), "site-packages/" + header), 100) == "sound");
  }
}
