// The build check: how it reads commands, and what it says about headers and links.
#include "build_check/build_record.hpp"
#include "build_check/header_list.hpp"
#include "build_check/launcher.hpp"
#include "build_check/record_store.hpp"
#include "pin/link_plan.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

namespace {

/// Has CUDA 13.1 selected, and two other toolkits. No tool is run: a test says what it would have written.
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
    file("work/check.txt", "CALL_FORMAT=2\nCALL_WORK_DIRECTORY=@/work\nCALL_SELECTION_FILE=@/work/selection.txt\n"
                           "CALL_UNCHECKED_TARGETS=exempt\nCMAKE_COMMAND=/bin/false\nCMAKE_C_COMPILER=gcc\n"
                           "CMAKE_C_COMPILER_ID=GNU\nCMAKE_C_IMPLICIT_LINK_DIRECTORIES=@/for_c\n"
                           "CMAKE_Fortran_COMPILER=f95\nCMAKE_Fortran_IMPLICIT_LINK_DIRECTORIES=@/for_fortran\n");
  }

  [[nodiscard]] BuildSettings settings() const { return BuildSettings::read(path("work/check.txt"), machine); }

  /// In `step`, `%` stands for the `@` of a response file. Sets `commands` to what was run.
  std::string launch_with(const std::string& step, const std::function<void()>& tool) {
    Strings operands = arguments("@/work/check.txt " + step);
    for (std::string& operand : operands) {
      operand = replace_all(operand, "%", "@");
    }
    commands.clear();
    const Outcome outcome = launch(parse_build_step(operands), settings(), [&](const Strings& command, KeptOutput) {
      commands.push_back(replace_all(shorten(replace_all(join(command, " "), "@", "%")), "\n", ""));
      tool();
      return ChildResult{};
    });
    return std::to_string(static_cast<int>(outcome.status)) + " " + shorten(outcome.output + outcome.errors);
  }

  /// `component` is the one whose target is linked; it may be empty.
  std::string compile(const std::string& headers, const std::string& component, const std::string& target = "app",
                      const std::string& mode = "ERROR", const std::string& start = "cc") {
    remove_file(path("a.d"));
    return launch_with("compile " + target + " " + mode + " @/a.o -- " + start + " -MF @/a.d -o a.o -c a.c" +
                           (component.empty() ? "" : " -DCUDA_PATHFINDER_" + upper(component) + "_STAMP=0x1"),
                       [&] {
                         file("a.o");
                         file("a.d", "a.o: a.c " + headers + "\n");
                       });
  }

  /// The output has no run path, so the linked files count.
  std::string link_with(const std::string& inputs, const Strings& needed = {}, const std::string& flags = "") {
    return launch_with("link app ERROR @/app " + flags + " -- linker -o app " + inputs,
                       [&] { library("app", {machine.target.arch, "", needed}); });
  }

  [[nodiscard]] std::string inputs_of(const std::string& command) const {
    const BuildSettings all = settings();
    return shorten(join(BuildCommand(shell_words(command), all).link_inputs(), "|"));
  }

  Strings commands;
};

Strings dependencies_in(const std::string& text) {
  Strings paths;
  read_dependency_file(Bytes::of_memory(text), [&](const std::string& path) { paths.push_back(path); });
  return paths;
}

} // namespace

TEST_CASE("-rpath is seen in each spelling") {
  CHECK(values_of(
            parse_flags(shell_words("-Wl,-O1,-rpath,/a:/b -Wl,-rpath -Wl,/c -Wl,--rpath=/d -Xlinker -rpath -Xlinker /e "
                                    "-Wl,-R/f LINKER:-rpath,/g -Wl,-rpath-link,/no -L/no")),
            Flag::Meaning::run_path) == Strings{"/a:/b", "/c", "/d", "/e", "/f", "/g"});
}

TEST_CASE("a dependency file is read as Make reads it") {
  CHECK(dependencies_in("a.o: /a\\ b/x.h \\\n /c$$d/y\\#.h \\\r\n C:\\e\\z.h\n\n/f.h:\n") ==
        Strings{"/a b/x.h", "/c$d/y#.h", "C:\\e\\z.h"});
  CHECK(dependencies_in("a.o : /x.h") == Strings{"a.o", "/x.h"});
  CHECK(dependencies_in("a.o: /a\\\tb.h \\\n\t/c\td.h") == Strings{"/a\tb.h", "/c\td.h"});
  // These paths lie across the end of the first part that is read.
  for (std::size_t shift = 1; shift < 6; ++shift) {
    CHECK(dependencies_in(std::string((1U << 20U) - shift, ' ') + "/a\\ b") == Strings{"/a b"});
  }
}

TEST_CASE("the headers that Microsoft's compiler prints are read in any language") {
  CHECK(parse_printed_includes(
            "a.c\r\nNote: including file: C:\\a b\\x.h\r\nHinweis: Einlesen der Datei:   D:/y.h\r\n") ==
        Strings{"C:\\a b\\x.h", "D:/y.h"});
}

TEST_CASE_METHOD(BuildWorld, "a link's inputs include those in response files, and those that are passed on") {
  file("a/libx.a");
  file("objects.rsp", "\"o 1.o\" o\\\\2.o -L@/a\r\n");
  file("linker.rsp", "b.a -L @/a");
  CHECK(inputs_of("cc @objects.rsp -o app -lx -lnone") == "@/o 1.o|@/o\\2.o|@/a/libx.a");
  CHECK(inputs_of("cc -Wl,--whole-archive,a.a,-La,--library=x -Wl,-soname,libapp.so") == "@/a.a|@/a/libx.a");
  CHECK(inputs_of("cc -Wl,@linker.rsp -l x") == "@/b.a|@/a/libx.a");
  CHECK(inputs_of("nvcc --options-file objects.rsp") == "@/o 1.o|@/o\\2.o");
}

TEST_CASE_METHOD(BuildWorld, "-l is looked up as the linker does it") {
  for (const char* name : {"a/libx.a", "a/libx.so", "b/libx.so", "b/liby.so.1", "for_c/libx.so", "for_fortran/libx.so",
                           "system/usr/local/lib/libz.so"}) {
    file(name);
  }
  CHECK(inputs_of("gcc -lx -Lb -La -l:liby.so.1") == "@/b/libx.so|@/b/liby.so.1");
  CHECK(inputs_of("gcc -Lb -La -Wl,-Bstatic -lx -Wl,-Bdynamic -lx") == "@/a/libx.a|@/b/libx.so");
  CHECK(inputs_of("gcc -La -Wl,--push-state,-Bstatic -lx -Wl,--pop-state -lx") == "@/a/libx.a|@/a/libx.so");
  CHECK(inputs_of("gcc -La -lx -static") == "@/a/libx.a");
  CHECK(inputs_of("gcc -Wl,-Lb -lx") == "@/for_c/libx.so");
  CHECK(inputs_of("time -o log f95 -lx") == "@/for_fortran/libx.so");
  CHECK(inputs_of("gcc -lz") == "@/system/usr/local/lib/libz.so");
  std::string many;
  for (int index = 0; index < 50; ++index) {
    many += " -Lnone" + std::to_string(index);
  }
  CHECK(inputs_of("gcc" + many + " -Lb -La -lx -Wl,-dn -lx") == "@/b/libx.so|@/a/libx.a");
}

TEST_CASE_METHOD(BuildWorld, "-MMD becomes -MD wherever it stands, and other response files stay") {
  file("plain.rsp", "-g");
  REQUIRE(write_file(path("flags.rsp"), "-O2 @inner.rsp"));
  file("inner.rsp", "-MMD");
  CHECK(compile("", "", "app", "ERROR", "cc %plain.rsp %flags.rsp -Wp,-MMD,x.d --write-user-dependencies") == "0 ");
  CHECK(commands == Strings{"cc %plain.rsp -O2 -MD -Wp,-MD,x.d -MD -MF @/a.d -o a.o -c a.c"});
  CHECK_THAT(launch_with("compile app ERROR @/a.o -- cc -MF a.d -Wp,-MMD,x.d -o a.o -DCUDA_PATHFINDER_CUPTI_STAMP=1",
                         [&] { file("x.d", "a.o: @/twelve/include/cuda.h"); }),
             has_text("1 error"));
}

TEST_CASE_METHOD(BuildWorld, "the launcher says if it could not see a target's headers") {
  const std::string start = "compile app ERROR @/a.o -- cc -DCUDA_PATHFINDER_CUPTI_STAMP=1 ";
  const auto said = [&](const std::string& rest) {
    return join(split(launch_with(start + rest, [&] { file("a.o"); }), " \n"), " ");
  };
  CHECK_THAT(said("-MF none.d -o a.o a.c"), starts_with_text("0 warning") && has_text("has not listed its headers"));
  CHECK_THAT(said("-MMD --out=a.o a.c"), has_text("its command is not understood"));
  CHECK_THAT(commands.at(0), has_text("-MMD"));
  CHECK(said("-o a.o a.f90") == "0");
  REQUIRE(write_file(path("loop.rsp"), "@loop.rsp @loop.rsp"));
  CHECK_THAT(said("%loop.rsp"), has_text("response files name each other"));
}

TEST_CASE_METHOD(BuildWorld, "a source is compiled again only if no system header is listed") {
  compile("/usr/include/stdc-predef.h", "cupti", "app", "ERROR", "gcc");
  CHECK(commands.size() == 1);
  compile("", "", "app", "ERROR", "gcc");
  CHECK(commands.size() == 1);
  compile("", "cupti", "app", "ERROR", "gcc");
  CHECK_THAT(commands.at(1), has_text("-Xpreprocessor -MD -Xpreprocessor @/a.d"));
}

TEST_CASE_METHOD(BuildWorld, "an object that a killed launcher has left is never linked") {
  CHECK_THROWS(launch_with("compile app ERROR @/a.o -- cc -o a.o", [&] {
    file("a.o");
    throw std::runtime_error("killed");
  }));
  CHECK_THROWS_WITH(link_with("a.o"), has_text("unchecked"));
  CHECK_FALSE(is_file(path("a.o")));
}

TEST_CASE_METHOD(BuildWorld, "a link gets what it lacks of the pin for its style, and nothing twice") {
  REQUIRE(compile("@/ours/include/cuda_runtime.h", "cudart") == "0 ");
  const std::string pin = run_path_argument("@/ours/lib64");
  const std::string tag = std::string(" ") + rpath_tag_argument;
  const auto command_for = [&](const std::string& flags, const std::string& start) {
    launch_with("link app ERROR @/app " + flags + " -- " + start + " -o app a.o @/ours/lib64/libcudart.so.13", [] {});
    return replace_all(commands.back(), " -Wl,--trace,--trace", "");
  };
  const std::string rest = " -o app a.o @/ours/lib64/libcudart.so.13";
  CHECK(command_for("", "gcc") == "gcc " + pin + rest + tag);
  CHECK(command_for("", "gcc " + pin) == "gcc " + pin + rest + tag);
  // With a run path of its own, a program keeps its DT_RUNPATH.
  CHECK_THAT(command_for("--install-rpath", "gcc " + pin), has_text("/anchors/") && !has_text("dtags"));
  CHECK(command_for("--install-rpath", "gcc -shared") == "gcc -shared " + pin + rest + tag);
  CHECK(command_for("--movable", "gcc") == "gcc" + rest + tag);
  CHECK(command_for("--movable --no-build-rpath", "gcc") == "gcc" + rest);
  CHECK(command_for("", "ld") == "ld" + rest);
}

TEST_CASE_METHOD(BuildWorld, "another command of the link rule runs untouched, and keeps the record") {
  REQUIRE(compile("@/older/include/nvrtc.h", "", "part") == "0 ");
  REQUIRE(link_with("a.o") == "0 ");
  const std::string other = "cmake -E __run_co_compile --lwyu=ldd --source=app";
  CHECK(launch_with("link app ERROR @/app -- " + other, [] {}) == "0 ");
  CHECK(commands == Strings{other});
  CHECK(RecordStore(settings()).read(path("app")).headers.size() == 1);
}

TEST_CASE_METHOD(BuildWorld, "a library that only the output names is judged too") {
  REQUIRE(compile("@/ours/include/cuda_runtime.h", "cudart") == "0 ");
  CHECK_THAT(link_with("a.o -Ltwelve/lib64", {"libcudart.so.12"}),
             has_text("@/twelve/lib64/libcudart.so.12 (CUDA 12.9)"));
}

TEST_CASE_METHOD(BuildWorld, "the trace of each linker gives its archives, and what else it has printed stays") {
  for (const char* name : {"a (1)/liba.a", "libb.a", "libc.a", "libd.a", "libe.so", "libunused.a"}) {
    file(name);
  }
  const LinkerTrace trace(
      "ld: mode elf_x86_64\n-le (libe.so)\n/gone/a.ltrans.o\na "
      "(1)/liba.a(a.o)\nlibunused.a\nlibb.a(b.o)\n(libc.a)c.o\ntrace: libd.a(d.o)\nlibe.so\nlinked in 1 s\n",
      machine);
  CHECK(trace.archives == Strings{path("a (1)/liba.a"), path("libb.a"), path("libc.a"), path("libd.a")});
  CHECK(trace.other_output == "linked in 1 s\n");
  CHECK(LinkerTrace("libe.so\nA map\n\nlibb.a(b.o)\nLOAD a.o\n", machine).other_output ==
        "A map\n\nlibb.a(b.o)\nLOAD a.o\n");
}

TEST_CASE_METHOD(BuildWorld, "a module for a wheel may not have a pinned library behind it") {
  BuildRecord record;
  record.uses_our_targets = true;
  record.pinned_libraries = {"core"};
  RecordStore(settings()).write(path("libcore.so"), record);
  CHECK(link_with("libcore.so") == "0 ");
  CHECK_THAT(link_with("libcore.so", {}, "--wheel"),
             has_text("1 ") && has_text("It goes into a wheel, but links core, which is pinned"));
}

TEST_CASE_METHOD(BuildWorld, "the settings of version 1.0 are read, and unknown ones ask for a configure") {
  file("work/check.txt", "CALL_PROTOCOL=7\nCALL_WORK_DIRECTORY=@/work\nCALL_SELECTION_FILE=@/work/selection.txt\n");
  CHECK(settings().request.earlier.cuda == Version{13, 1});
  file("work/check.txt", "CALL_PROTOCOL=6\n");
  CHECK_THROWS_WITH(settings(), has_text("Configure the build again."));
}

TEST_CASE("added link arguments come after the compiler, and before its other link arguments") {
  CHECK(with_first_link_arguments({"wrap", "-Wl,a", "cc", "-g", "-Wl,b", "-o", "app"}, "cc", {"new"}) ==
        Strings{"wrap", "-Wl,a", "cc", "-g", "new", "-Wl,b", "-o", "app"});
  CHECK(with_first_link_arguments({"gfortran", "a.o", "-o", "app"}, "cc", {"new"}) ==
        Strings{"gfortran", "a.o", "new", "-o", "app"});
}

TEST_CASE("a record is read as it was written, also with Windows line ends") {
  const BuildRecord record{
      true, true, {"cupti"}, {{"cudart", "/a b/cuda_runtime.h", "/a\tb/cuda_fp16.h", "t", true, true}}};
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
