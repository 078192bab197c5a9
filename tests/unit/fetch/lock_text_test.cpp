#include "fetch/fetch_error.hpp"
#include "fetch/lock_rules.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

namespace {

/// The packages on one line, or the error.
std::string read_lock(const std::string& text) {
  try {
    return replace_all(replace_all(lines_of_lock(parse_lock(text, "f")), " \\\n    --hash=sha256:", " "), "\n", ";");
  } catch (const FetchError& error) {
    return error.failure.summary();
  }
}

LockedPackages lock_with(const std::string& requirements) {
  return parse_lock(replace_all(requirements + " ", " ", " --hash=sha256:ab\n"), "f");
}

/// Empty if these wheels are one release.
std::string fault_of(const std::string& requirements, const std::string& metadata = "") {
  try {
    require_one_release(lock_with(requirements), "f", "");
    require_versions_of_release(lock_with(requirements), metadata, "f", "");
  } catch (const FetchError& error) {
    return error.failure.sentences.back() + " " + error.failure.advice.front();
  }
  return "";
}

} // namespace

TEST_CASE("a lock file reads the same however an editor has saved it") {
  for (const char* text : {
           "a==1 \\\n  --hash=sha256:aa \\\n  --hash=sha256:bb\nb==2 --hash=sha256:cc\n",
           "\xEF\xBB\xBF"
           "A == 1 \\ \r\n\t--hash  sha256:BB \\\r\n --hash=sha256:aa\r\n\r\nb==2 --hash=sha256:cc",
           "a==1 \\\r  --hash=sha256:aa \\\r  --hash=sha256:bb\rb==2 --hash=sha256:cc\r",
           "a==1\n  --hash=sha256:aa # x86\n  # Arm, caf\xE9\n\n  --hash=sha256:bb \\\nb==2 --hash=sha256:cc \\",
           "--pre\n--no-binary x\na[x]==1 ; os_name == 'posix' --hash=sha256:aa\na==1 --hash=sha256:bb\n"
           "b==2 --hash=sha512:dd --hash=sha256:cc\n    # via -r in.txt\n",
       }) {
    CAPTURE(text);
    CHECK(read_lock(text) == "a==1 aa bb;b==2 cc;");
  }
}

TEST_CASE("a line that cannot be read is named with its cause, and without a password") {
  const std::map<std::string, std::string> causes{
      {std::string("\xFF\xFE"
                   "a\0=\0",
                   6),
       "may be UTF-16"},
      {"a==1\n<<<<<<< HEAD\n", "merge conflict in line 2"},
      {"a==1\xC2\xA0--hash=sha256:aa", "not ASCII"},
      {"# by uv\nlock-version = \"1.0\"\n", "is TOML"},
      {"-e .\n", "--no-emit-project"},
      {"a==1 --hash=sha256:aa b==2", "has \"b==2\" in line 1"},
      {"a @ https://me:secret@host/a.whl", "has a URL"},
      {"https://me:secret#1@host/a.whl", "has a URL"},
      {"a==1 --index-url=https://me:secret@host", "has a URL"},
  };
  for (const auto& [text, cause] : causes) {
    CHECK_THAT(read_lock(text), has_text(cause) && !has_text("secret"));
  }
}

TEST_CASE("changing a lock file touches only the packages that change") {
  const std::string text =
      "# Ask first.\r\n-i https://host\r\nA[x]==1 ; os_name == 'posix' --hash=sha256:aa # why a\r\n"
      "b == 1   --hash=sha256:bb\r\nc==1 --hash=sha256:cc # why c\r\n"
      "# conda-package: d==1 --hash=sha256:dd\r\n# the end";
  LockedPackages packages = parse_lock(text, "f");
  CHECK(changed_lock_text(text, packages) == text);
  packages.wheels = {{"a", "2", {"a2"}}, {"b", "1", {"bb"}}, {"e", "1", {"ee"}}};
  packages.conda = {{"d", "2", {"d2"}}};
  CHECK(replace_all(changed_lock_text(text, packages), "\r\n", "|") ==
        "# Ask first.|-i https://host|# why a|A[x]==2 ; os_name == 'posix' \\|    --hash=sha256:a2|"
        "b == 1   --hash=sha256:bb|# why c|# the end|e==1 \\|    --hash=sha256:ee|"
        "# conda-package: d==2 --hash=sha256:d2|");
}

TEST_CASE("the lines of a lock file must be of one release") {
  const std::string crt = "nvidia-cuda-crt==13.2.86 ";
  for (const char* line : {"nvidia-cuda-runtime==13.2.51", "nvidia-nvjitlink==13.5.79", "nvidia-cuda-cccl==13.2.27",
                           "nvidia-cudnn-cu13==9.1", "nvidia-cublas==13.4.0.1"}) {
    CHECK(fault_of(crt + line).empty());
  }
  for (const char* line : {"nvidia-nvvm==13.5.79", "cuda-toolkit==13.5.0", "nvidia-cuda-cccl==13.3.5.0.6",
                           "nvidia-cudnn-cu12==9.1", "nvidia-nvjitlink==14.0.1"}) {
    CHECK(fault_of(crt + line) ==
          line +
              std::string(" does not go with nvidia-cuda-crt==13.2.86. cuda-pathfinder lock --update --lock-file f"));
  }
  CHECK(fault_of("nvidia-cuda-crt==13.5.1 nvidia-cuda-cccl==13.3.5.0.6").empty());
  CHECK_THAT(fault_of(crt + "nvidia-nvjitlink==13.0.88"), has_text("does not go with"));

  const std::string metadata = "Requires-Dist: nvidia-cublas==13.4.0.1.*; extra == 'cublas'\n";
  CHECK(fault_of("cuda-toolkit==13.2.1 nvidia-cublas==13.4.0.1", metadata).empty());
  CHECK(fault_of("cuda-toolkit==13.2.1 nvidia-cublas==13.3.0.5", metadata).empty());
  CHECK_THAT(fault_of("cuda-toolkit==13.2.1 nvidia-cublas==13.8.0.4", metadata), has_text("names version 13.4.0.1"));
}
