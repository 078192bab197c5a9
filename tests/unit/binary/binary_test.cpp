#include "binary/pe.hpp"
#include "dynamic_linker/glibc_queries.hpp"
#include "dynamic_linker/ld_cache.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

namespace {

Binary parsed(const std::string& content) {
  Bytes bytes = Bytes::of_memory(content);
  return read_binary(bytes);
}

} // namespace

TEST_CASE("an ELF library tells its name, needs and run path") {
  const Binary binary = parsed(write_elf({Arch::aarch64, "liba.so.1", {"libb.so", "libc.so"}, "$ORIGIN"}));
  CHECK(!binary.defect);
  CHECK(binary.is_library);
  CHECK(binary.platform->text() == "linux-aarch64");
  CHECK(binary.soname == "liba.so.1");
  CHECK(binary.needed == Strings{"libb.so", "libc.so"});
  CHECK(binary.runpath == "$ORIGIN");
  CHECK_FALSE(binary.rpath);
}

TEST_CASE("a DLL tells its machine, imports and exports") {
  const std::string content = made_up_dll(Arch::aarch64, {"one", "two"}, {"KERNEL32.dll", "cublasLt64_13.dll"});
  const Binary binary = parsed(content);
  CHECK(binary.platform->text() == "windows-aarch64");
  CHECK(binary.needed == Strings{"KERNEL32.dll", "cublasLt64_13.dll"});
  Bytes bytes = Bytes::of_memory(content);
  CHECK(read_pe_exports(bytes) == Strings{"one", "two"});
}

TEST_CASE("a library that is cut anywhere in its loaded part is damaged") {
  const std::string elf = write_elf({Arch::x86_64, "liba.so"});
  const std::string dll = made_up_dll(Arch::x86_64, {"one"});
  constexpr std::size_t section_headers = 320; // no loader reads these
  for (const std::string& whole : {elf.substr(0, elf.size() - section_headers), dll}) {
    REQUIRE(!parsed(whole).defect);
    for (std::size_t size = 0; size < whole.size(); ++size) {
      REQUIRE_FALSE(!parsed(whole.substr(0, size)).defect);
    }
  }
}

TEST_CASE("an archive is of the platform of its first object") {
  const std::string object = write_elf({Arch::aarch64, ""});
  std::string header = "a.o/" + std::string(44, ' ') + std::to_string(object.size());
  header.resize(60, ' ');
  CHECK(parsed("!<arch>\n" + header + object).platform->text() == "linux-aarch64");
  CHECK(parsed("!<arch>\n" + header).defect == truncated_file);
}

TEST_CASE("the loader's cache gives entries for the machine, and nothing when damaged") {
  const std::string content = made_up_ld_cache({"/a/libx.so.1", "/b/libx.so.1", "/a/liby.so"});
  CHECK(LdCache(content).find("libx.so.1", Arch::x86_64).at(1).path == "/b/libx.so.1");
  CHECK(LdCache(content).find("libx.so.1", Arch::aarch64).empty());
  CHECK(LdCache(content.substr(0, 70)).damaged());
  const std::string old_table = std::string("ld.so-1.7.0\0\1\0\0\0", 16) + std::string(16, '\0');
  CHECK(LdCache(old_table + content).find("liby.so", Arch::x86_64).at(0).path == "/a/liby.so");
}

TEST_CASE("glibc's own words give its subdirectories and its trace") {
  const GlibcFacts facts =
      parse_glibc_facts("Subdirectories of glibc-hwcaps directories, in priority order:\n  x86-64-v4\n"
                        "  x86-64-v2 (supported, searched)\n\nLegacy HWCAP subdirectories:\n"
                        "  haswell (AT_PLATFORM; supported, searched)\n  tls (supported, searched)\n",
                        "dl_dst_lib=\"lib64\"\n");
  CHECK(facts.subdirectories == Strings{"glibc-hwcaps/x86-64-v2", "tls/haswell", "tls", "haswell"});
  CHECK(facts.lib == "lib64");
  CHECK(parse_glibc_trace("\ta.so => /x (y)/a.so (0x00007f)\n\tb.so => not found\n") ==
        GlibcTrace{{"a.so", "/x (y)/a.so"}, {"b.so", ""}});
}
