#include "compiler/explanations.hpp"

#include "catalog/cuda_releases.hpp"
#include "compiler/compiler_fixes.hpp"
#include "installs/availability.hpp"
#include "installs/conda_command.hpp"
#include "installs/tree_manifest.hpp"
#include "messages/search_failures.hpp"
#include "select/examine_situation.hpp"
#include "select/probes.hpp"
#include "select/release_choice.hpp"

namespace cuda_pathfinder::core {
namespace {

Strings without_empty(const Strings& texts) {
  return all_where(texts, [](const std::string& text) { return !text.empty(); });
}

/// The newest GCC that a release is known to accept.
int newest_gcc_of(const Version& release) {
  const CudaRelease* known = first_where(
      cuda_releases(), [&](const CudaRelease& each) { return each.newest_gcc != 0 && !(release < each.number); });
  return (known != nullptr ? *known : cuda_releases().front()).newest_gcc;
}

/// The failure for a package of the toolkit that the compiler needs.
Failure lacks_package(Inventory& inventory, const CompilerSetup& setup, const MissingPackage& package,
                      const std::string& sentence) {
  Failure failure{"compiler_lacks_file", {sentence}};
  // Before CUDA 12.9 no wheel has the static runtime, so it goes beside conda's compiler.
  const bool wheels_lack_it =
      setup.runtime->install->kind().is_site_packages && !is_in_a_wheel(package, inventory.machine.target);
  failure.install = wheels_lack_it ? setup.nvcc->install : setup.runtime->install;
  failure.missing = {package};
  if (package.file_kind == FileKind::header) {
    failure::add_fetch_offer(failure, inventory.request.fetch.offer);
  }
  return failure;
}

Failure explain_architecture(Inventory& inventory, const CompilerSetup& setup, const Architecture& refused) {
  const Machine& machine = inventory.machine;
  Failure failure{"unsupported_architecture",
                  {setup.name() + " cannot compile for the GPU architecture " + refused.text() + "."}};
  std::vector<int> own;
  if (!setup.is_clang) {
    for (const std::string& word : lines(machine.run({setup.program, "--list-gpu-code"}, machine.variables).output)) {
      if (const std::optional<Architecture> listed = Architecture::parse(word)) {
        add_unique(own, listed->number);
      }
    }
    std::sort(own.begin(), own.end());
  }
  if (!own.empty()) {
    failure.sentences.push_back("It has the " + describe_architectures(architectures_numbered(own)) + ".");
  }
  Situation situation = examine_situation(inventory);
  const CompileSettings& settings = inventory.request.compile;
  situation.architectures = settings.architectures;
  add_unique(situation.architectures, refused);
  // Fetching can get an older host compiler.
  situation.host_compilers.clear();
  const CudaRelease* release = release_numbered(setup.release());
  const bool release_has_it = release != nullptr ? release->compiles_for(refused) : has(own, refused.number);
  if (situation.architectures.size() > 1 && !choose_release(situation, {}).suits_build) {
    failure.sentences.push_back("No release has all of the " + describe_architectures(situation.architectures) + ".");
  }
  const std::string variable =
      has(settings.architectures, refused) ? settings.architectures_variable : "CMAKE_CUDA_ARCHITECTURES";
  failure.advice =
      without_empty({release_has_it ? "" : way_to_other_release(inventory, setup, situation),
                     release_has_it && setup.is_clang ? "use a newer Clang." : "",
                     "leave " + refused.text() + " out of " + variable + ", or of the project's own list."});
  return failure;
}

Failure explain_glibc(Inventory& inventory, const CompilerSetup& setup) {
  Situation situation = examine_situation(inventory);
  situation.driver = {};
  return {"glibc_too_new",
          {"The headers of CUDA " + setup.release().text() +
           " contradict the math functions of this glibc, in bits/mathcalls.h."},
          without_empty({way_to_conda_gcc(inventory, newest_gcc_of(setup.release())),
                         way_to_other_release(inventory, setup, situation)})};
}

/// GCC, and then Clang.
bool says_header_is_missing(std::string_view output, std::string_view start) {
  return has_any(lines(output), [&](const std::string& line) {
    return (contains(line, "error: " + std::string(start)) && contains(line, "No such file")) ||
           (contains(line, "error: '" + std::string(start)) && contains(line, "file not found"));
  });
}

} // namespace

int newest_gcc_for(const CompilerSetup& setup, const HostCandidate& host) {
  return host.refusal && !host.refusal->is_for_clang ? host.refusal->newest_major : newest_gcc_of(setup.release());
}

Failure explain_host(Inventory& inventory, const CompilerSetup& setup, const HostCandidate& host) {
  const HostCompiler& compiler = host.compiler;
  if (!host.refusal) {
    return {"no_host_compiler",
            {setup.name() + " needs GCC or Clang for C++ as its host compiler, and none that works was found."},
            {"install g++; on Debian and Ubuntu: sudo apt install g++"}};
  }
  const HostLimit& limit = *host.refusal;
  Failure failure{"host_compiler_too_new",
                  {setup.name() + " works with " + (limit.is_for_clang ? "Clang" : "GCC") + " up to " +
                   std::to_string(limit.newest_major) + " as its host compiler, and " + compiler.path + " is " +
                   compiler.name() + "."}};
  Situation situation = examine_situation(inventory);
  situation.host_compilers = {compiler};
  const std::string other_release = way_to_other_release(inventory, setup, situation);
  const int newest_gcc = newest_gcc_for(setup, host);
  const std::string installed = way_to_installed_gcc(inventory, setup, newest_gcc);
  const std::string other_host = installed.empty() ? way_to_conda_gcc(inventory, newest_gcc) : installed;
  // A release that the user has asked for, or a compiler that is installed already, should come first.
  const bool keeps_release = !inventory.request.require_cuda.is_unlimited() || !installed.empty();
  const bool has_conda = has_conda_program(inventory.machine);
  failure.advice =
      without_empty(keeps_release ? Strings{other_host, other_release} : Strings{other_release, other_host});
  if (installed.empty() &&
      (inventory.request.fetch.offer == FetchOffer::cmake_option ||
       (inventory.request.is_wrapped && !inventory.request.fetch.is_on)) &&
      inventory.request.compile.host_compiler.empty()) {
    const std::string fetch =
        "configure with -DCudaPathfinder_FETCH=ON, which also gets an older GCC for CUDA sources.";
    failure.advice.insert(has_conda ? failure.advice.end() : failure.advice.begin(), fetch);
  }
  return failure;
}

std::optional<Failure> check_files_of_compiler(Inventory& inventory, const CompilerSetup& setup) {
  if (setup.runtime == nullptr || inventory.machine.cross) {
    return std::nullopt;
  }
  const auto lacks = [&](const char* name, FileKind kind, const std::string& sentence) {
    return lacks_package(inventory, setup, {&component_named(name), kind, setup.release()}, sentence);
  };
  if (setup.is_clang && !is_file(under(setup.include_directory, "curand_mtgp32_kernel.h"))) {
    return lacks("curand", FileKind::header,
                 "Clang includes a header of cuRAND in each CUDA source, and it is not installed.");
  }
  const bool picks_own_runtime = contains(join(inventory.request.compile.flags, " "), "-cudart");
  if (picks_own_runtime || !TreeManifest::read(setup.toolkit)) {
    return std::nullopt;
  }
  for (const char* name : {"libcudart_static.a", "libcudadevrt.a"}) {
    if (!is_file(under(under(setup.toolkit, "lib64"), name))) {
      return lacks("cudart_static", FileKind::static_library,
                   setup.name() + " links " + name + ", which CUDA in " + setup.runtime->install->root() + " lacks.");
    }
  }
  return std::nullopt;
}

std::optional<Architecture> refused_architecture_in(std::string_view output) {
  // Those of nvcc, and then Clang's.
  for (const std::string_view words : {"Unsupported gpu architecture '", "unsupported CUDA gpu architecture: ",
                                       "error: GPU arch ", "fatal   : Value '"}) {
    if (const std::size_t at = output.find(words); at != std::string_view::npos) {
      const std::string_view rest = output.substr(at + words.size());
      if (const auto architecture = Architecture::parse(rest.substr(0, rest.find_first_of("' \r\n")))) {
        return architecture;
      }
    }
  }
  return std::nullopt;
}

std::optional<Failure> explain_failed_compile(Inventory& inventory, const CompilerSetup& setup,
                                              std::string_view output) {
  if (setup.nvcc == nullptr) {
    return std::nullopt;
  }
  if (const std::optional<Architecture> refused = refused_architecture_in(output)) {
    return explain_architecture(inventory, setup, *refused);
  }
  if (const std::optional<HostLimit> limit = host_limit_in(output)) {
    const std::string& named = inventory.request.compile.host_compiler;
    const HostCompiler host =
        examine_host_compiler(inventory, named.empty() ? inventory.machine.program_on_path({"gcc"}) : named);
    return explain_host(inventory, setup, {host, limit});
  }
  if (contains(output, "Failed to preprocess host compiler properties") && !contains(output, " error: ")) {
    return explain_host(inventory, setup, {});
  }
  if (contains(output, "mathcalls.h") && contains(output, "exception specification")) {
    return explain_glibc(inventory, setup);
  }
  if (setup.runtime == nullptr && says_header_is_missing(output, "cuda_runtime.h")) {
    return Failure{"compiler_lacks_runtime",
                   {setup.name() + " (" + setup.program + ") has no headers of the runtime beside it."},
                   {"export CUDACXX=" + shell_quote(setup.program) + ", so that it gets those of the selected CUDA."}};
  }
  if (setup.runtime == nullptr) {
    return std::nullopt;
  }
  const MissingPackage cccl{&component_named("cccl"), FileKind::header, setup.release()};
  const auto is_missing = [&](std::string_view start) { return says_header_is_missing(output, start); };
  if (has_any(Names{"nv/target", "cuda/", "thrust/", "cub/"}, is_missing) &&
      !is_file(under(setup.include_directory, "nv/target")) &&
      !is_file(under(setup.include_directory, "cccl/nv/target"))) {
    return lacks_package(inventory, setup, cccl,
                         "This source needs CCCL, as cuda_fp16.h and Thrust do, and it is not installed.");
  }
  if (contains(output, "cannot find -lcudadevrt") || contains(output, "cannot find -lcudart_static")) {
    return lacks_package(inventory, setup,
                         {&component_named("cudart_static"), FileKind::static_library, setup.release()},
                         setup.name() + " links the static runtime, which is not installed.");
  }
  return std::nullopt;
}

Failure compiler_does_not_work(const CompilerSetup& setup, std::string_view output) {
  constexpr std::size_t longest_line = 300;
  const Strings said = lines(output);
  const std::string* error =
      first_where(said, [](const std::string& line) { return contains(line, "error:") || contains(line, "fatal"); });
  Failure failure{"compiler_does_not_work", {setup.name() + " (" + setup.program + ") cannot build a simple program."}};
  if (!said.empty()) {
    failure.sentences.push_back("It says: " + (error != nullptr ? *error : said.back()).substr(0, longest_line));
  }
  if (setup.is_clang) {
    failure.advice = {"unset CUDACXX and CMAKE_CUDA_COMPILER, and configure with --fresh, so that nvcc compiles.",
                      "use a Clang that is newer than this CUDA, with its linker wrapper (Debian's clang-tools)."};
  }
  return failure;
}

std::optional<Failure> check_clang_reads_headers(Inventory& inventory, const CompilerSetup& setup) {
  if (setup.runtime == nullptr) {
    return std::nullopt;
  }
  Strings command{setup.program, "--cuda-path=" + setup.toolkit, "-isystem", setup.include_directory};
  append(command, inventory.request.compile.flags);
  append(command, {"-x", "cuda", "-fsyntax-only", "--cuda-host-only", "--cuda-gpu-arch=sm_75", "/dev/null"});
  const ChildResult result = inventory.machine.run(command, inventory.machine.variables);
  if (!result.failure) {
    return std::nullopt;
  }
  return explain_failed_compile(inventory, setup, result.output).value_or(compiler_does_not_work(setup, result.output));
}

std::optional<Failure> check_cmake_knows(const std::string& architectures, const Version& cmake) {
  const bool knows_family = !(cmake < Version{4, 0, 2}) || (cmake.major_number() == 3 && !(cmake < Version{3, 31, 8}));
  for (const WantedCode& code : parse_cmake_architectures(architectures)) {
    const Architecture::Reach reach = code.architecture.reach;
    if ((reach == Architecture::Reach::family && !knows_family) ||
        (reach == Architecture::Reach::this_gpu && cmake < Version{3, 25})) {
      return cmake_is_too_old(cmake, "does not know the architecture " + code.architecture.text());
    }
  }
  return std::nullopt;
}

Failure cmake_is_too_old(const Version& cmake, const std::string& lack) {
  return {"cmake_too_old",
          {"CMake " + cmake.text() + " " + lack + "."},
          {"get a newer one, as with `pip install --upgrade cmake` in a virtual environment."}};
}

} // namespace cuda_pathfinder::core
