// The selection's text format, which build directories keep from one release of CudaPathfinder to the next.
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

TEST_CASE("a selection of format version 1 is read whole") {
  const Selection selection = Selection::parse("cuda\t12.9\nunpinned\nallows-mismatch\nrequested\tcupti_headers\n"
                                               "companion\t/a/libnvperf_host.so\nbefore\t/c\n"
                                               "file\tcupti\tCUDAToolkit_ROOT\t/a/libcupti.so.12\t/a\t/a 2\n"
                                               "header\tcrt\tsite-packages\t/b/crt/host_defines.h\t/b\n")
                                  .value();
  CHECK(selection.cuda.text() == "12.9");
  CHECK_FALSE(selection.pinned);
  CHECK(selection.allows_mismatch);
  CHECK(selection.requested == Strings{"cupti_headers"});
  CHECK(selection.companions == Strings{"/a/libnvperf_host.so"});
  CHECK(selection.earlier_run_path == Strings{"/c"});
  REQUIRE(selection.file_of("cupti") != nullptr);
  CHECK(selection.file_of("cupti")->source.label() == "CUDAToolkit_ROOT");
  CHECK(selection.file_of("cupti")->path == "/a/libcupti.so.12");
  CHECK(selection.file_of("cupti")->install_roots == Strings{"/a", "/a 2"});
  CHECK(selection.headers.at(0).path == "/b/crt/host_defines.h");
}

TEST_CASE("a selection is written as it was read") {
  const std::string text =
      "format\t2\ncuda\t13.0\nunpinned\nrequested\tnccl\nfile\tnccl\tNCCL_HOME\t/a/libnccl.so.2\t/a\n"
      "target\tCudaPathfinder::NCCL\tnccl\n";
  CHECK(Selection::parse(text).value().text() == text);
}

TEST_CASE_METHOD(World, "a selection of a later format version is refused, not misread") {
  file("selection.txt", "format\t3\ncuda\t13.0\n");
  library("app.so");
  const std::string output = run("check @/app.so --choice @/selection.txt");
  CHECK(output[0] == '2');
  CHECK_THAT(output, has_text("was written by a newer CudaPathfinder"));
}
