#include "lock/lock_plan.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

TEST_CASE("an update stays in the major, and never goes back") {
  const ReleaseRange range = range_of_update({{{"nvidia-cuda-crt", "13.2.86"}, {"nvidia-nvvm", "13.5.79"}}, {}}, {});
  CHECK(range.admitted_minors(13).front() == 2);
  CHECK(range.admits({13, 9}));
  CHECK_FALSE(range.admits({14, 0}));
  CHECK_FALSE(range_of_update({{{"nvidia-cudnn-cu12", "9.1"}}, {}}, {}).admits({13, 0}));

  const LockedPackages packages{{{"nvidia-cuda-crt", "13.2.86"}}, {}};
  for (const auto& [required, allowed] :
       Variables{{"13", "13.2...13"}, {"12...", "13.2..."}, {"12...<14", "13.2...<14"}, {"12", "12"}}) {
    CHECK(range_of_update(packages, ReleaseRange::parse(required).value()).argument() == allowed);
  }
}

TEST_CASE("an update keeps the other hashes of a version that stays, and a GCC") {
  const LockedPackages old{{{"a", "1", {"arm", "x86"}}, {"b", "1", {"b1"}}},
                           {{"cuda-nvcc-tools", "12.6", {"n"}}, {"gxx-impl-linux-64", "13", {"g"}}}};
  const LockedPackages updated = merged_lock(old, {{{"a", "1", {"x86"}}, {"b", "2", {"b2"}}}, {}}, /*replaces=*/true);
  CHECK(updated.wheel("a")->hashes == Strings{"arm", "x86"});
  CHECK(lock_changes(old, updated) == Strings{"Removed b==1", "Removed cuda-nvcc-tools==12.6", "Added b==2"});
  CHECK(lock_changes(old, merged_lock(old, {{{"c", "1", {"c1"}}}, {}}, /*replaces=*/false)) == Strings{"Added c==1"});
}

TEST_CASE("every wheel that can be locked has a component that brings it back") {
  const Platform platform;
  for (const char* line : {"nvidia-cuda-runtime-cu12==12.9.79", "nvidia-cuda-nvcc==13.2.86", "nvidia-cublas==13.4.0.1",
                           "nvidia-cudnn-cu13==9.1", "nvidia-cuda-cccl==13.2.86", "nvidia-nvml-dev==13.0.87"}) {
    CAPTURE(line);
    CHECK(components_of(parse_lock(line, "f"), platform).size() == 1);
  }
  CHECK(components_of(parse_lock("nvidia-cuda-nvcc==13.2.86", "f"), platform).at(0).name() == "nvcc");
}
