// A libFuzzer target for each of our parsers. FUZZ_TARGET names one; without it, the names are printed.
#include "binary/archive.hpp"
#include "binary/device_code.hpp"
#include "binary/elf.hpp"
#include "binary/pe.hpp"
#include "build_check/build_record.hpp"
#include "build_check/header_list.hpp"
#include "build_check/missing_files.hpp"
#include "build_check/object_symbols.hpp"
#include "cli/options.hpp"
#include "cmake_package/answer.hpp"
#include "compiler/explanations.hpp"
#include "compiler/gpu_fit.hpp"
#include "drop_in/check_records.hpp"
#include "drop_in/mentions.hpp"
#include "fetch/fetch_error.hpp"
#include "fetch/lock_text.hpp"
#include "find/python_query.hpp"
#include "find/python_sites.hpp"
#include "installs/header_version.hpp"
#include "installs/layout.hpp"
#include "installs/toolkit_manifest.hpp"
#include "installs/wheel_records.hpp"
#include "installs/wheels.hpp"
#include "messages/cmake_syntax.hpp"
#include "messages/json_syntax.hpp"
#include "messages/log.hpp"
#include "pin/driver_stub.hpp"
#include "run/hard_coded.hpp"
#include "run/header_watch.hpp"
#include "select/probes.hpp"
#include "support/made_up_device_code.hpp"
#include "support/world.hpp"

#include <cstdio>
#include <cstdlib>

using namespace test;

namespace {

using Text = const std::string&;

struct Target {
  void (*parse)(Text input);
  std::string seed;
};

void parse_binary(Text input) {
  Bytes bytes = Bytes::of_memory(input);
  read_binary(bytes);
  find_elf_section(bytes, ".rodata");
  digest_of_code(Bytes::of_memory(input), ObjectSymbols(Bytes::of_memory(input)));
  read_pe_exports(bytes);
  read_device_code(bytes);
}

void parse_device_code(Text input) {
  Bytes bytes = Bytes::of_memory(input);
  const DeviceCode code = read_device_code(bytes, {0, input.size()});
  describe_device_code(code.containers);
  judge_device_code(containers_with_kernels(code), {{70, 90}, driver_with_version({580})});
  judge_device_code(containers_with_kernels(code), {});
}

void parse_compiler_output(Text input) {
  host_limit_in(input), refused_architecture_in(input), parse_host_compiler("", input);
  parse_cmake_architectures(input), parse_torch_architectures(input);
}

void parse_arguments(Text input) {
  try {
    const CommandLine line = parse_command_line(split_keeping_empty(input, "\n"));
    request_for(line.inputs, machine_for(line.inputs, {}));
  } catch (const UsageError&) { // NOLINT(bugprone-empty-catch): the right answer to most inputs
  }
}

void parse_request_file(Text input) {
  try {
    const ToolkitQuestion question(CMakeVariables(input), {});
    static_cast<void>(question.version.accepts({12, 9, 1}));
    static_cast<void>(cache_changes(question.cache, Stage::start, {}).ledger.text());
    request_of(question);
  } catch (const UsageError&) { // NOLINT(bugprone-empty-catch): the right answer to most inputs
  }
}

void parse_lock_file(Text input) {
  try {
    const LockedPackages packages = parse_lock(input, "");
    changed_lock_text(input, {{{"a", "2", {"ab"}}}, {}});
    lines_of_lock(packages);
  } catch (const FetchError&) { // NOLINT(bugprone-empty-catch): the right answer to most inputs
  }
}

const std::map<std::string, Target>& targets() {
  static const std::map<std::string, Target> table = {
      {"elf", {parse_binary, write_elf({Arch::x86_64, "liba.so", {"libb.so"}, "$ORIGIN"})}},
      {"pe", {parse_binary, made_up_dll(Arch::x86_64, {"a", "b"}, {"c.dll"})}},
      {"archive", {parse_binary, "!<arch>\n/" + std::string(47, ' ') + "2         `\nab"}},
      {"ld-cache",
       {[](Text input) { static_cast<void>(LdCache(input).find("liba.so", Arch::x86_64)); },
        made_up_ld_cache({"/lib/liba.so"})}},
      {"loader-output",
       {[](Text input) { parse_glibc_facts(input, input), parse_glibc_trace(input); },
        "Legacy glibc-hwcaps\n  tls (supported, searched)\ndl_platform=\"x\"\n\ta => /b (0x1)\n"}},
      {"run-path",
       {[](Text input) {
          const Machine machine;
          DynamicLinkerModel(machine).expand(input, "/o");
        },
        "$ORIGIN/a:${LIB}::$PLATFORM"}},
      {"python",
       {[](Text input) { parse_venv_settings(input), parse_python_answer(input), parse_path_file(input); },
        "home = /a\nversion = 3.1\ncuda-pathfinder\tsite\t/b\nimport site; site.addsitedir('/c')\n"}},
      {"records",
       {[](Text input) {
          version_in_manifest(input, "cuda"), sizes_in_record(input), parse_pinned_requirements(input);
        },
        "{\"cuda\": {\"version\": \"1.2\"}}\na,b,3\nRequires-Dist: a[b]==1; c"}},
      {"lock-file",
       {parse_lock_file, "-i x\na[b]==1.2 ; c \\\n --hash=sha256:ab # d\n# conda-package: e==1 --hash=sha256:cd\n"}},
      {"device-code",
       {parse_device_code,
        made_up_container({made_up_entry(2, 80, {1, 8}, 0, ".text."), made_up_entry(1, 90, {9, 5}, 0x108000)})}},
      {"compiler-output",
       {parse_compiler_output,
        "8.0+PTX;90a-real\n#define __GNUC__ 1\nUnsupported gpu architecture 'sm_70'{\"sha256\": \"a\"}"}},
      {"header",
       {[](Text input) {
          parse_header_version(package_named("cupti").version_header, input),
              parse_header_version(package_named("nccl").version_header, input);
        },
        "#define CUPTI_API_VERSION 28\n#define NCCL_MAJOR 2\n"}},
      {"selection",
       {[](Text input) { static_cast<void>(Selection::parse(input).value_or(Selection()).text()); },
        "cuda\t13.0\nfile\ta\tb\t/c\t/d\n"}},
      {"build-check",
       {[](Text input) {
          read_dependency_file(Bytes::of_memory(input), [](Text) {});
          results_in_configure_log(input), results_in_list_file(input), LinkerTrace(input, Machine()),
              parse_printed_includes(input), parse_flags(shell_words(input), /*for_windows=*/true);
          static_cast<void>(BuildRecord::parse(input).text());
        },
        "a.o: /a\\ b.h \\\n -DCUDA_PATHFINDER_A_STAMP=1\nheader\ta\t/b\t/c\tt\twarn\tshared\n"}},
      {"project-files",
       {[](Text input) {
          Bytes bytes = Bytes::of_memory(input);
          archive_members(bytes), includes_in_source(input), components_in_script(input), files_in_line_markers(input);
          components_of_missing_headers(input), twins_for_make({input}, "/", Machine());
        },
        "!<thin>\n/1" + std::string(46, ' ') +
            "2         `\n#include <nvml.h>\n# 1 \"a\"\nCU = /opt/cuda\na: error: nccl.h: b"}},
      {"driver-header",
       {[](Text input) { functions_in_header(input, "cu"); }, "#define cuA __CUDA_API_PTDS(cuA_v2)\nint cuB(void);\n"}},
      {"cmake-request",
       {parse_request_file, "CALL_PROTOCOL=7\nCALL_FROM=drop-in\nCALL_PACKAGE=P\nP_FIND_VERSION_COMPLETE=1...<"
                            "2\nCudaPathfinder_cupti_ROOT=/"
                            "a\n\tb\nCALL_STAGES=a\nCALL_CACHE=_CudaPathfinder_LEDGER:I=start a b;claim c 2 d"}},
      {"command-line",
       {parse_arguments,
        "find\ncupti\n--require-cuda=12.4...<13\n--root=cupti=/a\n--flags=-Wl,-rpath,'/a'\n--flags=-Ia"}},
      {"text",
       {[](Text input) {
          json_string(input), cmake_literal(input), Log::parse_level(input),
              library_with_file_name(input, {Os::windows});
        },
        "é]]cupti64_1.dll"}},
  };
  return table;
}

const Target* chosen = nullptr;

} // namespace

// The corpus directory is the first argument; the target's seed is put there.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** values) {
  const char* name = std::getenv("FUZZ_TARGET"); // NOLINT(concurrency-mt-unsafe)
  if (name == nullptr || *count < 2) {
    for (const auto& entry : targets()) {
      std::puts(entry.first.c_str());
    }
    std::exit(0); // NOLINT(concurrency-mt-unsafe)
  }
  chosen = &targets().at(name);
  return write_file(under((*values)[1], "seed"), chosen->seed) ? 0 : 1;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  chosen->parse({data, size});
  return 0;
}
