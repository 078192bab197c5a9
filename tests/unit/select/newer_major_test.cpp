// A CUDA major that the table in catalog/cuda_majors.cpp lacks. The number is far off, so that these tests outlive
// the table's next entries.
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

namespace {

const std::string newer_site = "venv/lib/python3.12/site-packages/";

} // namespace

TEST_CASE_METHOD(World, "wheels of a newer major win over a known toolkit, with a note") {
  venv("venv", "21.3");
  toolkit("system/usr/local/cuda", "13.0");
  find("cupti nvrtc nvvm");
  CHECK(found("cupti") == "site-packages @/" + newer_site + "nvidia/cu21/lib/libcupti.so.21");
  CHECK(found("nvvm") == "site-packages @/" + newer_site + "nvidia/cu21/lib/libnvvm.so.4");
  CHECK(result("nvrtc").version() == "21.3.85");
  CHECK(includes("cupti") == "@/" + newer_site + "nvidia/cu21/include @/" + newer_site + "nvidia/cu21/include/cccl");
  CHECK_THAT(said(), has_text("CUDA 21 is newer than this version of CudaPathfinder"));
  CHECK_THAT(run("doctor --format json"), has_text(R"("cuda_versions": ["21.3"])"));

  find("cupti --require-cuda 13");
  CHECK(found("cupti") == "default-root @/system/usr/local/cuda/extras/CUPTI/lib64/libcupti.so.13");
  CHECK_FALSE(contains(said(), "newer than this version"));
}

TEST_CASE_METHOD(World, "a newer major is found in conda, in a toolkit and by the dynamic linker") {
  conda("env", "21.0");
  toolkit("cuda", "21.0");
  toolkit("system/opt/cached", "21.0");
  find("nvrtc --prefix-path @/env");
  CHECK(found("nvrtc") == "CMAKE_PREFIX_PATH @/env/targets/x86_64-linux/lib/libnvrtc.so.21");
  file("system/etc/ld.so.cache", made_up_ld_cache({"/opt/cached/lib64/libcudart.so.21"}));
  find("cudart cupti");
  CHECK(found("cudart") == "system-search @/system/opt/cached/lib64/libcudart.so.21");
  CHECK(found("cupti") == "system-ctk-root @/system/opt/cached/extras/CUPTI/lib64/libcupti.so.21");
  set("LD_LIBRARY_PATH", "@/cuda/lib64");
  find("cudart");
  CHECK(found("cudart") == "system-search @/cuda/lib64/libcudart.so.21");
}

TEST_CASE_METHOD(World, "what a newer major lacks is not taken from a known one, and its fix names the newer") {
  venv("venv", "21.3", "cudart crt");
  toolkit("system/usr/local/cuda", "13.0");
  find("cudart nvrtc");
  CHECK_THAT(errors(), has_text("libnvrtc.so.21"));
  CHECK_THAT(errors(), has_text("Fix: pip install \"nvidia-cuda-nvrtc==21.3.*\""));
}

TEST_CASE_METHOD(World, "a library with its own SONAME number may keep or raise it in a newer major") {
  const std::string name = GENERATE("libcufft.so.12", "libcufft.so.15");
  venv("venv", "21.0");
  library(newer_site + "nvidia/cu21/lib/" + name);
  file(newer_site + "nvidia/cu21/include/cufft.h");
  find("cudart cufft");
  CHECK(found("cufft") == "site-packages @/" + newer_site + "nvidia/cu21/lib/" + name);
}

TEST_CASE_METHOD(World, "a library that needs a known major is not taken for the newer one that it lies in") {
  toolkit("cuda", "21.0");
  library("cuda/lib64/libcufft.so.12", {Arch::x86_64, "", {"libcudart.so.13"}});
  file("cuda/include/cufft.h");
  find("cudart cufft --toolkit-root @/cuda");
  CHECK(code("cufft") == "not_found");
  CHECK_THAT(errors(), has_text("Not used: @/cuda/lib64/libcufft.so.12 (CUDA 13"));
}

TEST_CASE_METHOD(World, "an unknown SONAME with no other evidence is not mixed into a known major") {
  toolkit("cuda", "13.0");
  library("other/lib/libcufft.so.15");
  file("other/include/cufft.h");
  find("cudart cufft --prefix-path @/cuda;@/other");
  CHECK_THAT(errors(), has_text("Not used: @/other/lib/libcufft.so.15"));
}

TEST_CASE_METHOD(World, "the name of a product's wheel tells a newer major") {
  venv("venv", "13.0");
  library(newer_site + "nvidia/nccl/lib/libnccl.so.2");
  file(newer_site + "nvidia/nccl/include/nccl.h");
  file(newer_site + "nvidia_nccl_cu21-2.50.1.dist-info/RECORD");
  find("cudart nccl");
  CHECK_FALSE(result("nccl").found());
  venv("venv", "21.0");
  find("cudart nccl");
  CHECK(result("nccl").version() == "2.50.1");
  CHECK(cuda().text() == "21.0");
}

TEST_CASE_METHOD(World, "check knows the libraries of a newer major apart") {
  toolkit("new", "21.0");
  toolkit("old", "13.0");
  library("app.so", {Arch::x86_64, "", {"libcudart.so.21", "libcudart.so.13"}, "$ORIGIN/new/lib64:$ORIGIN/old/lib64"});
  CHECK_THAT(run("check @/app.so"), has_text("@/new/lib64/libcudart.so.21 is CUDA 21.0, but"));
}
