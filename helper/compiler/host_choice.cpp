#include "compiler/host_choice.hpp"

#include "select/probes.hpp"

namespace cuda_pathfinder::core {

std::optional<HostLimit> host_limit_in(std::string_view output) {
  const auto number_after = [&](std::string_view words) {
    const std::size_t at = output.find(words);
    return at == std::string_view::npos ? 0 : Version::parse(output.substr(at + words.size())).major_number();
  };
  if (const int newest = number_after("gcc versions later than "); newest > 0) {
    return HostLimit{false, newest};
  }
  if (const int first_refused = number_after("clang version must be less than "); first_refused > 0) {
    return HostLimit{true, first_refused - 1};
  }
  return std::nullopt;
}

HostCandidate try_host_compiler(Inventory& inventory, const CompilerSetup& setup, const std::string& path) {
  HostCandidate candidate{examine_host_compiler(inventory, path)};
  if (candidate.compiler.version.known()) {
    const Machine& machine = inventory.machine;
    const ChildResult result =
        machine.run({path, "-E", "-x", "c++", "-D__CUDACC__", "-D__CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__",
                     under(setup.include_directory, "crt/host_config.h"), "-o", "/dev/null"},
                    machine.variables);
    candidate.refusal = host_limit_in(result.output);
  }
  return candidate;
}

HostChoice choose_host_compiler(const HostCandidate& first, bool is_named, const HostCandidate& projects) {
  const HostCompiler& usual = first.compiler;
  const HostCompiler& own = projects.compiler;
  const bool has_other_libraries = usual.libstdcxx_major != own.libstdcxx_major || usual.glibc != own.glibc;
  if (!is_named && projects.works() && (!first.works() || has_other_libraries)) {
    std::string reason = "there is no working gcc on PATH";
    if (usual.version.known()) {
      reason = "its default, " + usual.name() + (first.works() ? ", has other libraries" : ", is too new");
    }
    return {projects, true, "nvcc gets the host compiler " + own.path + ", since " + reason + "."};
  }
  // If neither works, the fix is about the compiler that the user knows of.
  if (!is_named && !first.works() && own.version.known()) {
    return {projects};
  }
  return {first, false, "", first.works() && usual.libstdcxx_major < own.libstdcxx_major};
}

std::optional<HostChoice> host_for(Inventory& inventory, const CompilerSetup& setup) {
  constexpr std::size_t profile_size_limit = 64U << 10U;
  const CompileSettings& settings = inventory.request.compile;
  const bool is_named = !settings.host_compiler.empty();
  const std::string flags = join(settings.flags, " ");
  if (setup.is_clang || setup.runtime == nullptr || inventory.machine.cross || !inventory.machine.run ||
      contains(flags, "allow-unsupported-compiler") || contains(flags, "__NV_NO_HOST_COMPILER_CHECK")) {
    return std::nullopt;
  }
  // Debian's nvcc is a script that leads to another gcc, and Nix names one in the profile.
  const std::string directory = under(setup.toolkit, "bin");
  if (!is_named && (read_binary(setup.program).defect || is_file(under(directory, "gcc")) ||
                    contains(read_start(under(directory, "nvcc.profile"), profile_size_limit), "compiler-bindir"))) {
    return std::nullopt;
  }
  const std::string path = is_named ? settings.host_compiler : inventory.machine.program_on_path({"gcc"});
  const bool is_projects = is_same_compiler(path, settings.cxx_compiler);
  const HostCandidate first = try_host_compiler(inventory, setup, is_projects ? settings.cxx_compiler : path);
  return choose_host_compiler(first, is_named,
                              is_projects ? first : try_host_compiler(inventory, setup, settings.cxx_compiler));
}

std::string host_compiler_script(const Machine& machine, const std::string& gcc, const std::string& projects) {
  const ChildResult answer = machine.run({projects, "-print-sysroot"}, machine.variables);
  const std::string named(trim(answer.output));
  const std::string sysroot = answer.failure || named.empty() ? "/" : real_path(named);
  const std::string multiarch = under(sysroot, "usr/include/" + machine.host.multiarch());
  return "#!/bin/sh\n"
         "# Written by CudaPathfinder: compiles with a GCC that nvcc accepts, and links with the project's compiler.\n"
         "for argument; do\n"
         "  case $argument in -c | -E | -S | -M | -MM)\n"
         "    exec " +
         shell_quote(gcc) + " " + shell_quote("--sysroot=" + sysroot) + " -idirafter " + shell_quote(multiarch) +
         " \"$@\"\n"
         "  esac\n"
         "done\n"
         "exec " +
         shell_quote(projects) + " \"$@\"\n";
}

} // namespace cuda_pathfinder::core
