#include "python_module/module_check.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

namespace {

struct WheelWorld : World {
  [[nodiscard]] std::string requirements(const std::string& arguments) const {
    const std::string start = "set(CudaPathfinder_WHEEL_REQUIREMENTS ";
    for (const std::string& line : lines(run("find --format cmake --work-dir @/work " + arguments))) {
      if (starts_with(line, start)) {
        const std::size_t first = line.find("nvidia");
        return line.substr(first, line.find_last_not_of("]=)") + 1 - first);
      }
    }
    return "none";
  }
};

} // namespace

TEST_CASE_METHOD(WheelWorld, "a wheel's requirements reach from the built release to the end of its major") {
  toolkit("twelve", "12.8");
  CHECK(requirements("cupti --toolkit-root @/twelve") == "nvidia-cuda-cupti-cu12>=12.8,<13");
  CHECK(requirements("nvrtc --toolkit-root @/twelve") ==
        "nvidia-cuda-nvrtc-cu12>=12.8,<13;nvidia-cuda-runtime-cu12>=12.8,<13;nvidia-cuda-cccl-cu12>=12,<13;"
        "cuda-toolkit[nvcc]>=12.8,<13");
}

TEST_CASE_METHOD(WheelWorld, "a library that each release renames is required in its own release") {
  toolkit("eleven", "11.8");
  CHECK(requirements("cupti --toolkit-root @/eleven") == "nvidia-cuda-cupti-cu11==11.8.*");

  machine.target = {Os::windows, Arch::x86_64};
  wheels("site-packages", "13.0");
  library("site-packages/nvidia/cu13/bin/x86_64/cupti64_2025.3.1.dll");
  CHECK(requirements("cupti --toolkit-root @/site-packages") == "nvidia-cuda-cupti==13.0.85.*");
  // The loader finds it under any name.
  CHECK(requirements("cupti_headers --toolkit-root @/site-packages") == "nvidia-cuda-cupti>=13.0,<14");
}

TEST_CASE("a shipped file names nothing of the build machine or of one release") {
  Binary binary;
  binary.rpath = "$ORIGIN/../nvidia/cu13/lib:/opt/own";
  binary.needed = {"libcupti.so.13", "libc.so.6"};
  CHECK(shipping_faults(binary, {"/opt/own"}).empty());
  CHECK(shipping_faults(binary, {}).size() == 1);
  append(binary.needed, {"/usr/lib/libnvrtc.so.13", "libnvrtc-builtins.so.13.0"});
  CHECK(shipping_faults(binary, {"/opt/own"}).size() == 2);
}
