// Reading GPU code, and judging it against a GPU and a driver.
#include "compiler/gpu_fit.hpp"
#include "select/probes.hpp"
#include "support/catch.hpp"
#include "support/made_up_device_code.hpp"
#include "support/world.hpp"

using namespace test;

namespace {

DeviceCode device_code_in(const std::string& section) {
  Bytes bytes = Bytes::of_memory(section);
  return read_device_code(bytes, {0, section.size()});
}

/// The code of the failure, or "runs". Each of `sources` is a value of CMAKE_CUDA_ARCHITECTURES.
std::string fate_of(const Strings& sources, const std::string& release, const std::vector<int>& gpus, int driver) {
  std::vector<DeviceCodeContainer> containers;
  for (const std::string& source : sources) {
    containers.push_back(predict_device_code(parse_cmake_architectures(source), Version::parse(release)));
  }
  const GpuVerdict verdict =
      judge_device_code(containers, {gpus, driver == 0 ? Driver() : driver_with_version({driver})});
  return verdict.failure ? std::string(verdict.failure->code) + (verdict.is_partial ? " in part" : "") : "runs";
}

} // namespace

TEST_CASE("GPU code is read with its kinds, suffixes and versions, across padding") {
  const DeviceCode code = device_code_in(
      made_up_container({made_up_entry(2, 90, {1, 8}, 0x100000, ".text."), made_up_entry(77, 1, {0, 0})}) +
      std::string(5000, '\0') +
      made_up_container({made_up_entry(1, 100, {9, 2}, 0x208000), made_up_entry(8, 75, {1, 0})}));
  CHECK_FALSE(code.defect);
  CHECK(describe_device_code(code.containers) == "machine code for 90a; and PTX 9.2 for 100f; and LTO code for 75");
}

TEST_CASE("GPU code that is cut off anywhere is damaged, and never half read in silence") {
  const std::string whole =
      made_up_container({made_up_entry(2, 80, {1, 7}, 0, ".text."), made_up_entry(1, 80, {8, 8})});
  for (std::size_t size = 1; size < whole.size(); ++size) {
    CHECK(device_code_in(whole.substr(0, size)).defect);
  }
  CHECK(device_code_in(std::string(whole).replace(20, 4, 4, '\0')).defect); // an entry of no size
  CHECK(device_code_in(std::string(whole).replace(24, 8, 8, '\xFF')).defect);
}

TEST_CASE("GPU code has a limit") {
  const std::string empty = made_up_container({});
  std::string section;
  for (unsigned count = 0; count <= 1U << 20U; ++count) {
    section += empty;
  }
  CHECK_THAT(device_code_in(section).defect.value_or(""), has_text("more than 1,048,576"));
}

TEST_CASE("a source without kernels is not judged") {
  const std::string without = made_up_container({made_up_entry(2, 75, {1, 8}), made_up_entry(1, 75, {9, 0})});
  const std::string only_ptx = made_up_container({made_up_entry(1, 80, {9, 0})});
  const std::string only_lto = made_up_container({made_up_entry(8, 80, {9, 0})});
  CHECK(describe_device_code(containers_with_kernels(device_code_in(without + only_ptx + only_lto))) ==
        "PTX 9.0 for 80");
}

TEST_CASE("machine code serves its major, and PTX every later GPU") {
  CHECK(fate_of({"80-real"}, "13.0", {80, 86, 89}, 580) == "runs");
  CHECK(fate_of({"86-real"}, "13.0", {80}, 580) == "no_code_for_gpu");
  CHECK(fate_of({"80-real"}, "13.0", {86, 90}, 580) == "no_code_for_gpu");
  CHECK(fate_of({"80"}, "13.0", {120}, 580) == "runs");
  CHECK(fate_of({"80"}, "13.0", {75}, 580) == "no_code_for_gpu");
  CHECK(fate_of({"90a"}, "13.0", {90}, 580) == "runs");
  CHECK(fate_of({"100a"}, "13.0", {103}, 580) == "no_code_for_gpu");
  CHECK(fate_of({"100f"}, "13.0", {103}, 580) == "runs");
  CHECK(fate_of({"100f"}, "13.0", {120}, 580) == "no_code_for_gpu");
}

TEST_CASE("the driver must read the PTX only where no machine code serves") {
  CHECK(fate_of({"80"}, "13.1", {80}, 580) == "runs");
  CHECK(fate_of({"80"}, "13.1", {90}, 580) == "ptx_too_new");
  CHECK(fate_of({"80"}, "13.1", {90}, 590) == "runs");
  CHECK(fate_of({"80"}, "12.6", {90}, 555) == "runs"); // 12.5 and 12.6 write the same PTX
  CHECK(fate_of({"80"}, "13.0", {80}, 575) == "driver_too_old");
  CHECK(fate_of({"80"}, "13.5", {}, 580) == "runs");
  CHECK(fate_of({"80-virtual"}, "13.5", {}, 580) == "ptx_too_new");
  CHECK(fate_of({"80-virtual"}, "13.5", {90}, 0) == "runs");
  CHECK(fate_of({"80-virtual"}, "13.5", {90}, 700) == "runs");
}

TEST_CASE("every source must run, unless it is meant for other GPUs alone") {
  CHECK(fate_of({"80-real", "90-real"}, "13.0", {90}, 580) == "no_code_for_gpu in part");
  CHECK(fate_of({"80", "90a"}, "13.0", {80}, 580) == "runs");
}

TEST_CASE("a small kernel counts, also if it is compressed") {
  const auto is_judged = [](const Version& format, unsigned unpacked_size) {
    const std::string entry = made_up_entry(2, 61, format, 0x2000).replace(56, 8, little_endian(unpacked_size, 8));
    return !containers_with_kernels(device_code_in(made_up_container({entry}))).empty();
  };
  CHECK(is_judged({1, 7}, 1896));
  CHECK_FALSE(is_judged({1, 7}, 1112));
  CHECK(is_judged({1, 8}, 2856));
  CHECK_FALSE(is_judged({1, 8}, 2248));
}

TEST_CASE("a driver that is older than the GPU runs nothing, and an unknown major is said to be unknown") {
  CHECK(check_driver_knows_gpus({{80, 120}, driver_with_version({550})}));
  CHECK_FALSE(check_driver_knows_gpus({{80, 120, 999}, driver_with_version({570})}));
  CHECK_FALSE(check_driver_knows_gpus({{120}, {}}));
  const DeviceCode code = device_code_in(made_up_container({made_up_entry(2, 80, {1, 7}, 0, ".text.")}));
  CHECK_THAT(judge_device_code(code.containers, {{80}, driver_with_version({470})}).remarks.front(),
             has_text("runs none after 11."));
  CHECK(judge_device_code(code.containers, {{80}, driver_with_version({525})}).remarks.size() == 1);
}

TEST_CASE("a fix names only a release that has the GPU, suits the driver and can be fetched") {
  const auto fixes = [](const char* architectures, const Version& release, int gpu, int driver) {
    const DeviceCodeContainer code = predict_device_code(parse_cmake_architectures(architectures), release);
    return join(judge_device_code({code}, {{gpu}, driver_with_version({driver})}).failure.value().advice, "\n");
  };
  CHECK_THAT(fixes("120-real", {13, 0}, 70, 580),
             has_text("=120;70\" -DCudaPathfinder_FETCH=ON -DCudaPathfinder_REQUIRE_CUDA=12.9"));
  CHECK(fixes("80", {13, 0}, 80, 470) == "install NVIDIA's driver 580 or later.");
  CHECK_THAT(fixes("75", {13, 5}, 90, 550), has_text("install NVIDIA's driver 620 or later."));
  CHECK_THAT(fixes("80-real", {13, 0}, 999, 580), has_text("Check the numbers"));
  CHECK(fixes("90", {13, 0}, 80, 580) == "build it with \"-DCMAKE_CUDA_ARCHITECTURES=90;80\"");
}

TEST_CASE_METHOD(World, "--gpu and --driver refuse what they cannot read") {
  library("app.so");
  for (const char* option :
       {"--gpu h100", "--gpu 9", "--gpu 9.10", "--driver 13", "--driver latest", "--driver 580.x"}) {
    CHECK(run(std::string("check @/app.so ") + option)[0] == '2');
  }
  CHECK_THAT(run("check @/app.so --gpu 8.6,sm_90 --driver 13.0"), has_text("It has no kernels of its own."));
}
