// What the guard is told to watch, and the edits of a linked file.
#include "binary/elf_editor.hpp"
#include "guard/plan.hpp"
#include "pin/full_paths.hpp"
#include "python_module/plain_install.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

TEST_CASE_METHOD(World, "the guard watches what is linked, and what the headers belong to") {
  toolkit("cuda", "13.1");
  Request request;
  request.earlier.cuda = {13, 1};
  Inventory inventory(machine, request);
  GuardRequest wanted;
  wanted.linked = {
      &inventory.examine(component_named("cupti"), FileKind::library, path("cuda/extras/CUPTI/lib64/libcupti.so.13"))};
  wanted.headers = {&inventory.examine(component_named("nvrtc"), FileKind::header, path("cuda/include/nvrtc.h"))};
  const GuardTable table = GuardTable::parse(plan_guard(inventory, wanted).bytes());
  REQUIRE(table.at_start == Strings{"libcupti.so.13", "libnvrtc.so.13"});
  CHECK(table.libraries[0].oldest == Version{13, 1});
  CHECK(has(table.libraries[0].rivals, "libcupti.so.12"));
  CHECK(table.libraries[1].path == path("cuda/lib64/libnvrtc.so.13"));
  CHECK(table.libraries[1].companions.at(0).name == "libnvrtc-builtins.so.");
  CHECK(table.bytes() == plan_guard(inventory, wanted).bytes());

  wanted.names_paths = false;
  CHECK_THAT(plan_guard(inventory, wanted).bytes(), !has_text(path("cuda")));
}

TEST_CASE("a table that is cut short is read as far as it goes") {
  const std::string bytes = GuardTable{false, true, {13, 0}, {"liba.so"}, {{"liba.so"}}}.bytes();
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    CHECK(GuardTable::parse(bytes.substr(0, size)).libraries.size() <= 1);
  }
}

TEST_CASE("full paths keep the order of the libraries, and only those that are needed stay") {
  const Variables paths{{"/c/liba.so.1", "liba.so.1"},
                        {"/c/libb.so.1", "libb.so.1"},
                        {"/c/libunused.so.1", "libunused.so.1"},
                        {"/c/libnvvm.so", "libnvvm.so.4"}};
  const Strings linked{"/c/liba.so.1", "/c/libb.so.1", "/c/libunused.so.1", "/c/libnvvm.so",
                       "libnvvm.so",   "libmock.so",   "liba.so.1",         "libnvvm.so.4"};
  CHECK(arrange_full_paths(linked, paths, {{"liba.so.1", {"libb.so.1"}}}) ==
        Strings{"libmock.so", "/c/liba.so.1", "liba.so.1", "/c/libnvvm.so", "libnvvm.so.4", "/c/libb.so.1"});
}

TEST_CASE_METHOD(World, "an edit of the dynamic section leaves nothing of the old run path") {
  library("libown.so", {machine.target.arch, "", {"liba.so", "libb.so", "libc.so"}, "/of/the/build/machine"});
  edit_dynamic_section(path("libown.so"), {Strings{"libc.so", "liba.so"}, "$ORIGIN"});
  const Binary binary = read_binary(path("libown.so"));
  CHECK(binary.needed == Strings{"libc.so", "liba.so"});
  CHECK(binary.runpath.value_or("") == "$ORIGIN");
  CHECK_THAT(read_start(path("libown.so"), 4096), !has_text("machine"));
  CHECK_THROWS(edit_dynamic_section(path("libown.so"), {std::nullopt, "$ORIGIN/longer"}));
}

TEST_CASE("a file in a wheel reaches site-packages from wherever it is installed") {
  WheelLayout layout;
  layout.ways_to_site = {{"/w/scripts", {"../lib/python3.12/site-packages/", "../"}}, {"/w/platlib", {""}}};
  layout.own_directories = {"/opt/own"};
  const std::string linked = "/tmp/env/lib/python3.12/site-packages/torch/lib:/from/ldflags:/opt/own:$ORIGIN/own:" +
                             wheel_placeholder("nvidia/cu13/lib");
  CHECK(run_path_in_wheel("/w/platlib/a/b/m.so", linked, layout).value_or("") ==
        "$ORIGIN/../../nvidia/cu13/lib:$ORIGIN/../../torch/lib:/opt/own:$ORIGIN/own");
  CHECK(run_path_in_wheel("/w/scripts/tool", wheel_placeholder("nvidia/cu13/lib"), layout).value_or("") ==
        "$ORIGIN/../lib/python3.12/site-packages/nvidia/cu13/lib:$ORIGIN/../nvidia/cu13/lib");
  CHECK_FALSE(run_path_in_wheel("/w/platlib/other.so", "/opt/prebuilt", layout));
}
