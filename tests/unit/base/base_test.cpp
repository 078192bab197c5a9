#include "base/bytes.hpp"
#include "messages/log.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

TEST_CASE("a range of releases admits what CMake's would") {
  const auto admits = [](const char* range, const Version& version) {
    return ReleaseRange::parse(range)->admits(version);
  };
  CHECK(admits("12", {12, 9}));
  CHECK_FALSE(admits("12", {13, 0}));
  CHECK(admits("12.8", {12, 8, 90}));
  CHECK_FALSE(admits("12.8", {12, 9}));
  CHECK(admits("12.4...<13", {12, 9}));
  CHECK_FALSE(admits("12.4...<13", {12, 2}));
  CHECK_FALSE(admits("12.4...<13", {13}));
  CHECK(admits("12...13.1", {13, 1}));
  CHECK_FALSE(admits("12...13.1", {13, 2}));
  CHECK(admits("12.8", {12}));
  CHECK(admits("12.8...", {14, 0}));
}

TEST_CASE("what is no range is refused") {
  const std::string text =
      GENERATE("twelve", "12.", "12..13", "13...12", "12...<", "...<13", "12...<12", "-1", "12.x", "99999999999");
  CHECK_FALSE(ReleaseRange::parse(text));
}

TEST_CASE("a version stops where its numbers do") {
  CHECK(Version::parse("12.9.79.post1").text() == "12.9.79");
  CHECK(Version::parse("13_2x", '_').text() == "13.2");
  CHECK_FALSE(Version::parse("99999999999").known());
  CHECK(Version{12, 9} < Version{12, 10});
}

TEST_CASE("a pattern's version placeholder takes versions only") {
  const NamePattern nvrtc{"nvrtc64_", Placeholder::any_version, ".dll"};
  CHECK(nvrtc.matches("NVRTC64_130_0.DLL"));
  CHECK_FALSE(nvrtc.matches("nvrtc64_130_0.alt.dll"));
  CHECK_FALSE(nvrtc.matches("nvrtc64_.dll"));
  CHECK(NamePattern{"libcudnn_", Placeholder::any_text, ".so.9"}.matches("libcudnn_engines_precompiled.so.9"));
}

TEST_CASE("no character in a pattern's text is a wildcard") {
  CHECK(NamePattern{"a*#.dll"}.matches("a*#.dll"));
  CHECK_FALSE(NamePattern{"a*#.dll"}.matches("ab1.dll"));
}

TEST_CASE("a pattern takes the numbers of a version, as far as they are known") {
  const NamePattern builtins{"b.so.", Placeholder::major_number, ".", Placeholder::minor_number};
  CHECK(builtins.with_version({12, 9}).is_exact());
  CHECK(builtins.with_version({12, 9}).text() == "b.so.12.9");
  CHECK(builtins.with_version({12}).text() == "b.so.12.*");
  CHECK(builtins.with_version({}).matches("b.so.13.0"));
}

TEST_CASE("flags split as in a shell") {
  CHECK(shell_words(R"(-I"a b" '-Ic d'  e\ f C:\g)") == Strings{"-Ia b", "-Ic d", "e f", "C:\\g"});
  CHECK(shell_words(shell_quote("it's ${x} \"q\"")) == Strings{"it's ${x} \"q\""});
}

TEST_CASE("paths are compared by whole parts") {
  CHECK(is_within("/a/b/c", "/a/b"));
  CHECK_FALSE(is_within("/a/bc", "/a/b"));
  CHECK(without_tail("/a/extras/CUPTI", "extras/CUPTI") == "/a");
  CHECK(without_tail("/a/xlib", "lib").empty());
  CHECK(parent_of("C:/a") == "C:/");
}

TEST_CASE("a Windows path may have either slash, and a variable any case") {
  Machine machine;
  machine.host.os = Os::windows;
  machine.working_directory = "C:/work";
  machine.variables = {{"Path", R"(C:\a b\;;"D:\é";rel/x)"}};
  CHECK(machine.path_list("PATH") == Strings{"C:/a b", "D:/é", "C:/work/rel/x"});
}

TEST_CASE("without a working directory, a relative path stays relative") {
  CHECK(Machine().absolute(".") == ".");
  CHECK(Machine().absolute("a/") == "./a");
}

TEST_CASE("a log level is a name in any case, or a number") {
  CHECK(Log::parse_level(" info ") == 20);
  CHECK(Log::parse_level("DeBuG") == 10);
  CHECK(Log::parse_level("15") == 15);
  CHECK(Log::parse_level("") == Log::off);
  for (const char* invalid : {"WARN", "-1", "+10", "1.5"}) {
    CHECK_FALSE(Log::parse_level(invalid));
  }
}

TEST_CASE("a directory's matches come highest version first") {
  const World world;
  for (const char* name : {"v9.9", "v9.10", "other"}) {
    world.file(std::string("é/") + name);
  }
  CHECK(world.shorten(join(list_matching(world.path("é"), {"v", Placeholder::any_version}), " ")) ==
        "@/é/v9.10 @/é/v9.9");
}

TEST_CASE("a text is found where two pieces meet, and only in the given part") {
  constexpr std::size_t place = (4U << 20U) - 2;
  Bytes bytes = Bytes::of_memory(std::string(place, ' ') + "name");
  const auto has_name = [](std::string_view piece) { return contains(piece, "name"); };
  CHECK(bytes.has_piece(0, bytes.size(), 4, has_name));
  CHECK(!bytes.has_piece(0, bytes.size() - 1, 4, has_name));
  CHECK(!bytes.has_piece(place + 1, UINT64_MAX, 4, has_name));
}
