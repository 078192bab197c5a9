// The build check: how it reads commands, and what it says about headers and links.
#include "inspect/build_command.hpp"
#include "model/build_record.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

namespace {

/// Has CUDA 13.1 selected, and two other toolkits. The compiler and the linker are `true`, and a test writes what they
/// would have.
struct BuildWorld : World {
  BuildWorld() {
    toolkit("ours", "13.1");
    toolkit("older", "13.0");
    toolkit("twelve", "12.9");
    configure({});
  }

  void configure(Variables variables) const {
    variables.insert({{"CudaPathfinder_FIND_COMPONENTS", "cudart;cupti;nvrtc"}, {"CUDAToolkit_ROOT", "@/ours"}});
    REQUIRE_THAT(answer_to_cmake(variables), has_text("CudaPathfinder_FOUND [[TRUE]]"));
    file("work/check.txt", "CALL_PROTOCOL=7\nCALL_WORK_DIRECTORY=@/work\nCALL_SELECTION_FILE=@/work/selection.txt\n"
                           "CALL_UNCHECKED_TARGETS=exempt\nCMAKE_COMMAND=/bin/false\n");
  }

  /// `component` is the one whose target is linked; it may be empty.
  [[nodiscard]] std::string compile(const std::string& headers, const std::string& component,
                                    const std::string& target = "app", const std::string& mode = "ERROR") const {
    file("a.o");
    file("a.d", "a.o: a.c " + headers + "\n");
    return run("launch @/work/check.txt compile " + target + " " + mode + " @/a.o -- true -MF @/a.d" +
               (component.empty() ? "" : " -DCUDA_PATHFINDER_" + upper(component) + "_STAMP=0x1"));
  }

  /// Nothing is pinned, so the linked files count.
  [[nodiscard]] std::string link_with(const std::string& inputs) const {
    library("app");
    return run("launch @/work/check.txt link app ERROR @/app -- true " + inputs);
  }
};

} // namespace

TEST_CASE("a dependency file is read as Make reads it") {
  CHECK(parse_dependency_file("a.o: /a\\ b/x.h \\\n /c$$d/y\\#.h \\\r\n C:\\e\\z.h\n\n/f.h:\n") ==
        Strings{"/a b/x.h", "/c$d/y#.h", "C:\\e\\z.h"});
  CHECK(parse_dependency_file("a.o : /x.h") == Strings{"a.o", "/x.h"});
  CHECK(dependency_file_of({"cc", "-MFown.d", "-MD", "-MF", "a.o.d"}) == "a.o.d");
}

TEST_CASE("the headers that Microsoft's compiler prints are read in any language") {
  CHECK(parse_printed_includes(
            "a.c\r\nNote: including file: C:\\a b\\x.h\r\nHinweis: Einlesen der Datei:   D:/y.h\r\n") ==
        Strings{"C:\\a b\\x.h", "D:/y.h"});
}

TEST_CASE_METHOD(World, "a link's inputs include those in response files, and what -l finds") {
  file("a/libx.a");
  file("b/libx.so");
  file("b/liby.so.1");
  file("objects.rsp", "\"o 1.o\" -L@/a\r\n");
  const Strings command =
      with_response_files({"cc", "@objects.rsp", "-o", "app", "-lx", "-l:liby.so.1", "-lm"}, machine);
  CHECK(shorten(join(link_inputs_of(command, {path("b")}, machine), "|")) == "@/o 1.o|@/a/libx.a|@/b/liby.so.1");
}

TEST_CASE_METHOD(World,
                 "what is passed through the compiler to the linker counts too, and so do nvcc's options files") {
  file("a/libx.a");
  file("linker.rsp", "b.a");
  file("nvcc.rsp", "-DCUDA_PATHFINDER_CUPTI_STAMP=0x1");
  const Strings command = with_response_files(arguments("cc -Wl,--whole-archive,a.a,-L@/a,-lx"), machine);
  CHECK(shorten(join(link_inputs_of(command, {}, machine), "|")) == "@/a.a|@/a/libx.a");
  CHECK(with_response_files({"cc", "-Wl,@linker.rsp"}, machine) == Strings{"cc", "b.a"});
  CHECK(stamped_components(with_response_files({"nvcc", "--options-file", "nvcc.rsp"}, machine)) == Strings{"cupti"});
}

TEST_CASE("added link arguments come after the compiler, and before its other link arguments") {
  CHECK(with_first_link_arguments({"wrap", "-Wl,a", "cc", "-g", "-Wl,b", "-o", "app"}, {"cc"}, {"new"}) ==
        Strings{"wrap", "-Wl,a", "cc", "-g", "new", "-Wl,b", "-o", "app"});
  CHECK(with_first_link_arguments({"gfortran", "a.o", "-o", "app"}, {"cc"}, {"new"}) ==
        Strings{"gfortran", "a.o", "new", "-o", "app"});
}

TEST_CASE("a record is read as it was written, also with Windows line ends") {
  const BuildRecord record{
      true, true, {"cupti"}, {{"cudart", "/a b/cuda_runtime.h", "/a b/cuda_fp16.h", "t", true, true}}};
  CHECK(BuildRecord::parse(replace_all(record.text(), "\n", "\r\n")).text() == record.text());
  CHECK(BuildRecord::parse("header\tcut").text().empty());
}

TEST_CASE_METHOD(BuildWorld, "the launcher exits as the tool does, and says if it cannot start it") {
  const std::string start = "launch @/work/check.txt compile app ERROR @/a.o -- ";
  CHECK(run(start + "sh -c 'exit 42'") == "42 ");
  CHECK(run(start + "NAME=7 sh -c 'exit $NAME'") == "7 ");
  CHECK_THAT(run(start + "no-such-compiler"), has_text("1 CudaPathfinder: no-such-compiler could not be started"));
  CHECK_THAT(run("launch @/work/check.txt compile app"), has_text("2 cuda-pathfinder: This build step is not"));
}

TEST_CASE_METHOD(BuildWorld, "a header of another release stops a compile, and its object is removed") {
  CHECK(compile("@/ours/extras/CUPTI/include/cupti.h @/ours/include/cuda.h", "cupti") == "0 ");
  CHECK(is_file(path("a.o")));
  const std::string output = compile("@/ours/extras/CUPTI/include/cupti.h @/older/include/cuda.h", "cupti");
  CHECK_THAT(output, has_text("1 error: CudaPathfinder: app is built with"));
  CHECK_THAT(output, has_text("read @/older/include/cuda.h (CUDA 13.0) instead of @/ours/include/cuda.h (CUDA 13.1)"));
  CHECK_THAT(output, has_text("Fix: remove @/older/include from"));
  CHECK_FALSE(is_file(path("a.o")));
}

TEST_CASE_METHOD(BuildWorld, "any header of a set counts, and not only its main one") {
  file("older/extras/CUPTI/include/cupti_activity.h", "// Copyright NVIDIA Corporation");
  file("older/extras/CUPTI/include/cupti_helpers_of_another_project.h");
  CHECK_THAT(compile("@/older/extras/CUPTI/include/cupti_activity.h", "cupti"), has_text("1 error"));
  CHECK(compile("@/older/extras/CUPTI/include/cupti_helpers_of_another_project.h", "cupti") == "0 ");
}

TEST_CASE_METHOD(BuildWorld, "a compile is judged by the components that its target links") {
  CHECK(compile("@/older/extras/CUPTI/include/cupti.h", "nvrtc") == "0 ");
  CHECK(compile("@/twelve/extras/CUPTI/include/cupti.h", "") == "0 ");
  CHECK_THAT(compile("@/twelve/extras/CUPTI/include/cupti.h", "nvrtc"), has_text("cupti.h (CUDA 12.9), but the build"));
}

TEST_CASE_METHOD(BuildWorld, "a project's own headers are not taken for NVIDIA's") {
  for (const char* name : {"src/cupti.h", "src/cuda.h", "src/nvrtc.h", "cccl/cuda/std/version"}) {
    file(name, "int own;");
  }
  CHECK(compile("@/src/cupti.h @/src/cuda.h @/cccl/cuda/std/version", "cupti") == "0 ");
  CHECK(compile("@/src/nvrtc.h", "nvrtc") == "0 ");
  file("src/nvrtc.h", "// Copyright NVIDIA Corporation");
  CHECK_THAT(compile("@/src/nvrtc.h", "nvrtc"), has_text("@/src/nvrtc.h (of an unknown version) instead of"));
  // A copy has the same include guard, so the selected header is read and then skipped.
  CHECK_THAT(compile("@/src/nvrtc.h @/ours/include/nvrtc.h", "nvrtc"), has_text("@/src/nvrtc.h (of an unknown"));
  file("src/nvrtc.h", "// Copyright NVIDIA Corporation\n# include_next <nvrtc.h>\n");
  CHECK(compile("@/src/nvrtc.h @/ours/include/nvrtc.h", "nvrtc") == "0 ");
  file("src/cuda.h", "#define CUDA_VERSION 11040\n");
  CHECK_THAT(compile("@/src/cuda.h", "cupti"), has_text("@/src/cuda.h (CUDA 11.4) instead of"));
}

TEST_CASE_METHOD(BuildWorld, "WARN keeps the output, and ALLOW_MISMATCH allows another minor but no other major") {
  CHECK_THAT(compile("@/twelve/include/cuda.h", "cupti", "app", "WARN"), has_text("0 warning: CudaPathfinder: app"));
  CHECK(is_file(path("a.o")));
  configure({{"CudaPathfinder_ALLOW_MISMATCH", "ON"}});
  CHECK_THAT(compile("@/older/include/cuda.h", "cupti"), has_text("0 warning: CudaPathfinder: app: The compiler read"));
  CHECK_THAT(compile("@/twelve/include/cuda.h", "cupti"), has_text("1 error"));
}

TEST_CASE_METHOD(BuildWorld, "a link is judged with the headers that its objects were compiled with") {
  const std::string inputs = "@/a.o @/ours/lib64/libnvrtc.so.13";
  REQUIRE(compile("@/older/include/nvrtc.h", "", "part") == "0 ");
  CHECK_THAT(link_with(inputs),
             has_text("libnvrtc.so.13 (CUDA 13.1), but part was compiled with @/older/include/nvrtc.h"));
  CHECK_FALSE(is_file(path("app")));
  CHECK(link_with("@/a.o @/ours/lib64/libcudart.so.13") == "0 ");

  REQUIRE(compile("@/older/include/nvrtc.h", "", "part", "WARN") == "0 ");
  CHECK_THAT(link_with(inputs), has_text("0 warning"));
  REQUIRE(compile("@/older/include/nvrtc.h", "", "exempt") == "0 ");
  CHECK(link_with(inputs) == "0 ");
  REQUIRE(compile("@/ours/include/nvrtc.h", "") == "0 ");
  CHECK(link_with(inputs) == "0 ");
}

TEST_CASE_METHOD(BuildWorld, "a library that the project found is judged only beside one of ours") {
  file("older/lib64/libcudart_static.a", "!<arch>\n");
  CHECK(link_with("@/twelve/lib64/libnvrtc.so.12") == "0 ");
  CHECK(link_with("@/ours/lib64/libcudart.so.13 @/older/lib64/libnvrtc.so.13") == "0 ");
  CHECK_THAT(
      link_with("@/ours/lib64/libcudart.so.13 @/twelve/lib64/libnvrtc.so.12"),
      has_text("It uses @/twelve/lib64/libnvrtc.so.12 (CUDA 12.9), but the build selected @/ours/lib64/libnvrtc"));
  CHECK_THAT(link_with("@/ours/lib64/libcudart.so.13 -L@/older/lib64 -lcudart_static"),
             has_text("It uses @/older/lib64/libcudart_static.a (CUDA 13.0)"));
}
