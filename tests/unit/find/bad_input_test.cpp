#include "support/catch.hpp"
#include "support/world.hpp"

#include <sys/stat.h>
#include <unistd.h>

using namespace test;

namespace {

/// A venv that would win, and a good toolkit behind it.
struct Damaged : World {
  const std::string lib = "venv/lib/python3.12/site-packages/nvidia/cu13/lib";
  const std::string victim = lib + "/libcupti.so.13";

  Damaged() {
    venv("venv", "13.0");
    toolkit("system/opt/cuda", "13.0");
  }
  void fifo(const std::string& relative) const {
    file(relative);
    remove(relative);
    REQUIRE(mkfifo(path(relative).c_str(), 0600) == 0);
  }
};

} // namespace

TEST_CASE_METHOD(Damaged, "a damaged library that would have won stops the search by name") {
  const std::string defect =
      GENERATE("is empty", "is truncated", "is not a library or program", "is a directory", "is not a regular file",
               "is a loop of symbolic links", "is a broken symbolic link", "is really libcupti.so.12");
  const std::string whole = read_start(path(victim), 4096);
  remove(victim);
  if (defect == "is a directory") {
    file(victim + "/file");
  } else if (defect == "is not a regular file") {
    fifo(victim);
  } else if (contains(defect, "link")) {
    link(victim, contains(defect, "loop") ? "libcupti.so.13" : "gone");
  } else if (contains(defect, "really")) {
    library(victim, {Arch::x86_64, "libcupti.so.12"});
  } else {
    file(victim, defect == "is empty" ? "" : defect == "is truncated" ? whole.substr(0, 300) : "text");
  }
  find("cupti");
  CHECK_THAT(errors(), has_text("cupti: @/" + victim + " (found via site-packages) " + defect + "."));
  CHECK_THAT(errors(), has_text("Fix: pip install --force-reinstall --no-deps \"nvidia-cuda-cupti==13.0.85.*\""));
}

TEST_CASE_METHOD(Damaged, "a library of another machine is passed over by name") {
  library(victim, {Arch::aarch64, ""});
  find("cupti");
  CHECK(result("cupti").main_file().source.label() == "default-root");
  CHECK_THAT(said(), has_text("Skipped @/" + victim + " (built for linux-aarch64, which is not the target)."));
}

TEST_CASE_METHOD(Damaged, "a damaged companion is named") {
  file(lib + "/libnvperf_host.so");
  find("cupti");
  CHECK_THAT(errors(), has_text("needs @/" + lib + "/libnvperf_host.so, which is empty."));
}

TEST_CASE_METHOD(Damaged, "a FIFO in the place of any file that we read blocks nothing") {
  for (const std::string& name :
       {std::string("venv/pyvenv.cfg"), std::string("system/etc/ld.so.cache"), std::string("system/etc/ld.so.preload"),
        std::string("system/opt/cuda/version.json"), lib + "/../include/cupti_version.h"}) {
    fifo(name);
  }
  CHECK_THAT(run("doctor --format json"), has_text("\"library\": \"@/" + victim));
  CHECK(run("check @/venv/pyvenv.cfg") == "2 cuda-pathfinder: @/venv/pyvenv.cfg is not a regular file.\n");
}

TEST_CASE_METHOD(Damaged, "a directory that is a loop, or unreadable, is named") {
  remove(lib);
  link(lib, "lib");
  find("cupti");
  CHECK_THAT(said(), has_text("@/" + lib + " (site-packages) cannot be read, and was not searched."));

  remove(lib);
  library(victim);
  // Permissions do not bind root, so root looks as another user.
  const bool root = geteuid() == 0;
  REQUIRE(chmod(path(lib).c_str(), 0) == 0);
  REQUIRE((!root || seteuid(65534) == 0));
  find("cupti");
  REQUIRE((!root || seteuid(0) == 0));
  REQUIRE(chmod(path(lib).c_str(), 0700) == 0);
  CHECK(result("cupti").main_file().source.label() == "default-root");
  CHECK_THAT(said(), has_text("@/" + lib + " (site-packages) cannot be read, and was not searched."));
}

TEST_CASE_METHOD(Damaged, "a damaged cache is an empty one, and doctor says so") {
  file("system/etc/ld.so.cache", made_up_ld_cache({"/a/libcupti.so.13"}).substr(0, 60));
  CHECK_THAT(run("doctor"), has_text("/etc/ld.so.cache, is damaged. Run ldconfig"));
}
