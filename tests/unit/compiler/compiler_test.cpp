// The host compiler, glibc, and what a failed compile has printed.
#include "compiler/explanations.hpp"
#include "compiler/glibc_clashes.hpp"
#include "fetch/conda_packages.hpp"
#include "fetch/fetch_error.hpp"
#include "fetch/lock_text.hpp"
#include "platform/json_member.hpp"
#include "select/probes.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

namespace {

/// A GCC for an nvcc that accepts those up to 15.
HostCandidate gcc_candidate(const std::string& path, int major) {
  return {{path, false, {major, 1}, {2, 36}, major}, major > 15 ? std::optional(HostLimit{false, 15}) : std::nullopt};
}

} // namespace

TEST_CASE("the project's compiler takes the place of a default that does not work or link") {
  const auto chosen = [](int usual, int projects) {
    const HostChoice choice = choose_host_compiler(gcc_candidate("gcc", usual), false, gcc_candidate("own", projects));
    return choice.host.compiler.path + (choice.host.works() ? "" : " fails") +
           (choice.has_older_library ? " older" : "");
  };
  CHECK(chosen(12, 12) == "gcc");
  CHECK(chosen(16, 12) == "own");
  CHECK(chosen(12, 14) == "own");
  CHECK(chosen(12, 16) == "gcc older");
  CHECK(chosen(17, 16) == "own fails");
  CHECK(choose_host_compiler({}, false, gcc_candidate("own", 12)).is_changed);
  CHECK_FALSE(choose_host_compiler(gcc_candidate("named", 16), true, gcc_candidate("own", 12)).is_changed);

  HostCandidate clang = gcc_candidate("clang++", 12);
  clang.compiler.is_clang = true;
  CHECK_FALSE(choose_host_compiler(gcc_candidate("gcc", 12), false, clang).is_changed);
}

TEST_CASE("a compiler is known by its macros") {
  const HostCompiler clang = parse_host_compiler(
      "c", "#define __GNUC__ 4\n#define __clang__ 1\n#define __clang_major__ 22\n#define __clang_minor__ 1\n"
           "#define __GLIBC__ 2\n#define __GLIBC_MINOR__ 41\n");
  CHECK(clang.name() == "Clang 22.1");
  CHECK(clang.glibc == Version{2, 41});
  CHECK_FALSE(parse_host_compiler("c", "no such option").version.known());
}

TEST_CASE("only what both CUDA and glibc declare differently is hidden") {
  const std::string cuda12 = "double rsqrt(double x);\ndouble cospi(double x);\ndouble sinpi(double x);\n";
  const std::string cuda13 = "double rsqrt(double x);\ndouble cospi(double x) SPECIFIER;\n";
  CHECK(functions_that_clash(cuda12, {2, 40}).empty());
  CHECK(functions_that_clash(cuda12, {2, 41}) == Strings{"cospi", "sinpi"});
  CHECK(functions_that_clash(cuda13, {2, 41}).empty());
  CHECK(functions_that_clash(cuda13, {2, 43}) == Strings{"rsqrt"});
  CHECK(functions_that_clash("double rsqrt(double x) noexcept (true);", {2, 43}).empty());
}

TEST_CASE("a compiler's refusals are recognised") {
  CHECK(host_limit_in("#error -- unsupported GNU version! gcc versions later than 13 are not")->newest_major == 13);
  CHECK(host_limit_in("unsupported clang version! clang version must be less than 20 and")->newest_major == 19);
  CHECK(refused_architecture_in("nvcc fatal   : Unsupported gpu architecture 'compute_120f'")->text() == "120f");
  CHECK(refused_architecture_in("clang: error: unsupported CUDA gpu architecture: sm_107\n")->text() == "107");
  CHECK_FALSE(refused_architecture_in("nvcc fatal   : Value 'c++26' is not defined for option 'std'"));
}

TEST_CASE("CMake knows the suffixes of architectures from some version on") {
  CHECK(check_cmake_knows("80;90a", {3, 24, 3}));
  CHECK_FALSE(check_cmake_knows("80;90a", {3, 25, 1}));
  CHECK(check_cmake_knows("120f-real", {4, 0, 1}));
  CHECK_FALSE(check_cmake_knows("120f", {3, 31, 8}));
}

TEST_CASE("conda's packages are comments of a lock file") {
  const std::string text = lines_of_lock({{}, {{"cuda-nvcc-tools", "12.8.93", {"ab"}}}});
  CHECK(text == "# conda-package: cuda-nvcc-tools==12.8.93 --hash=sha256:ab\n");
  const std::string saved_on_windows = std::string(byte_order_mark) + replace_all("  " + text, "\n", " \r\n");
  CHECK(lines_of_lock(parse_lock(saved_on_windows, "lock")) == text);
  CHECK_THROWS_AS(parse_lock("# conda-package: cuda-nvcc-tools==12.8.93", "lock"), FetchError);

  const std::string own(64, 'a');
  CHECK(json_member(R"({"a": "{\"", "paths": [{"sha256": "b"}], "sha256": ")" + own + "\"}", "sha256") == own);
  CHECK(json_member(R"({"paths": [{"sha256": ")" + own + "\"}]}", "sha256").empty());
}
