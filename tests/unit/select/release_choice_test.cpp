// Which release is fetched, or named in a fix.
#include "select/probes.hpp"
#include "select/release_choice.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

namespace {

/// A `gcc` or `driver` of 0 is absent.
ReleaseChoice choice_for(const std::vector<int>& architectures, int gcc, int driver, const std::string& range = "") {
  Situation situation{
      architectures_numbered(architectures), "CUDAARCHS", {}, driver == 0 ? Driver() : driver_with_version({driver})};
  if (gcc != 0) {
    situation.host_compilers = {{"g++", false, {gcc, 1}}};
  }
  return choose_release(situation, *ReleaseRange::parse(range));
}

} // namespace

TEST_CASE("with nothing against it, the index's newest release is taken") {
  CHECK_FALSE(choice_for({}, 12, 0).release.known());
  CHECK_FALSE(choice_for({80, 90}, 12, 700).release.known());
  CHECK(choice_for({}, 12, 0, "12").release.text() == "12");
  CHECK(choice_for({}, 12, 0, "12.4...12.8").newest.text() == "12.8");
  CHECK(choice_for({}, 12, 0, "14.1").release.text() == "14.1");
}

TEST_CASE("the architectures limit the release") {
  CHECK(choice_for({70}, 12, 0).release.text() == "12");
  CHECK(choice_for({70}, 12, 0).reason == "CUDA 12.9 is the newest release for architecture 70 (CUDAARCHS).");
  CHECK(choice_for({70, 120}, 12, 0).release.text() == "12.9"); // an older minor in the cache would not do
  CHECK_FALSE(choice_for({70, 110}, 12, 0).suits_build);
  CHECK_FALSE(choice_for({70}, 12, 0, "13").suits_build);
}

TEST_CASE("the driver limits the release to the PTX that it reads") {
  CHECK(choice_for({}, 12, 580).release.text() == "13.0");
  CHECK_THAT(choice_for({}, 12, 580).reason, has_text("whose PTX this machine's driver 580 (CUDA 13.0) reads"));
  CHECK(choice_for({}, 12, 595).release.text() == "13.2");
  CHECK(choice_for({}, 12, 620).release.text() == "13.5");
  CHECK(choice_for({}, 12, 565).release.text() == "12.6");
  CHECK(choice_for({70}, 12, 550).release.text() == "12.4");
}

TEST_CASE("the driver gives way to what the build needs") {
  CHECK(choice_for({}, 16, 580).newest.text() == "13.5");
  CHECK(choice_for({}, 14, 550).newest.text() == "12.9"); // it still runs that major's machine code
  CHECK(choice_for({120}, 12, 550).newest.text() == "12.9");
  CHECK(choice_for({}, 12, 550, "13").release.text() == "13");
  CHECK(choice_for({70}, 16, 580).newest.text() == "12.9");
}

TEST_CASE("a family of GPUs needs a later release than its first member") {
  const Situation situation{{*Architecture::parse("120f")}, "CUDAARCHS", {}, driver_with_version({570})};
  CHECK(choose_release(situation, {}).release.text() == "12.9");
  CHECK(choice_for({120}, 12, 570).release.text() == "12.8");
}

TEST_CASE("older minors that suit are told too") {
  CHECK(choice_for({}, 12, 595).oldest.text() == "13.0");
  CHECK(choice_for({120}, 12, 575).oldest.text() == "12.8");
  CHECK(choice_for({}, 13, 560).oldest.text() == "12.4");
}

TEST_CASE("if a host compiler can be fetched, the driver's major comes first") {
  Situation situation{{}, "", {{"g++", false, {15, 1}}}, driver_with_version({575})};
  CHECK(choose_release(situation, {}).newest.text() == "13.5");
  situation.can_fetch_host = true;
  CHECK(choose_release(situation, {}).newest.text() == "12.9");
}

TEST_CASE("a build directory keeps its release while that suits as well") {
  Situation situation{{}, "", {{"g++", false, {15, 1}}}, {}, /*can_fetch_host=*/true, {}, {12, 9}};
  CHECK(choose_release(situation, {}).release.text() == "12.9");
  CHECK_THAT(choose_release(situation, {}).reason, has_text("keeps CUDA 12.9"));
  situation.architectures = {{110}};
  CHECK(choose_release(situation, {}).newest.text() == "13.5");
}
