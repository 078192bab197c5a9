#include "compiler/glibc_clashes.hpp"

#include "select/probes.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The first glibc that declares each.
const std::map<std::string, Version>& new_functions_of_glibc() {
  static const std::map<std::string, Version> functions{{"cospi", {2, 41}}, {"sinpi", {2, 41}}, {"rsqrt", {2, 42}}};
  return functions;
}

} // namespace

std::string GlibcClashes::header() const {
  std::string renames;
  std::string restores;
  for (const std::string& name : functions) {
    renames.append("#define ").append(name).append(" cuda_pathfinder_hidden_").append(name).append("\n");
    restores.append("#undef ").append(name).append("\n");
  }
  // glibc makes the name of a macro from each function's, and none exists for the new names.
  return "/* Written by CudaPathfinder. " + note() +
         " */\n"
         "#pragma GCC system_header\n"
         "#ifdef __CUDACC__\n"
         "#pragma push_macro(\"__SIMD_DECL\")\n"
         "#undef __SIMD_DECL\n"
         "#define __SIMD_DECL(function)\n" +
         renames + "#include_next <bits/mathcalls.h>\n" + restores +
         "#pragma pop_macro(\"__SIMD_DECL\")\n"
         "#else\n"
         "#include_next <bits/mathcalls.h>\n"
         "#endif\n";
}

std::string GlibcClashes::note() const {
  return "CUDA " + cuda.text() + " and glibc " + glibc.text() + " both declare " + join(functions, ", ") +
         ", so CUDA sources get only CUDA's.";
}

Strings functions_that_clash(std::string_view declarations, const Version& glibc) {
  Strings names;
  for (const auto& [name, first_glibc] : new_functions_of_glibc()) {
    if (!(glibc < first_glibc) && contains(declarations, " " + name + "(double x);")) {
      names.push_back(name);
    }
  }
  return names;
}

GlibcClashes find_glibc_clashes(Inventory& inventory, const FoundComponents& components) {
  constexpr std::size_t size_limit = 4U << 20U;
  const Artifact* nvcc = nullptr;
  Artifacts headers;
  for (const ResolvedComponent& resolved : components) {
    nvcc = resolved.name() == "nvcc" ? &resolved.main_file() : nvcc;
    append(headers, all_where(resolved.files(), [](const Artifact* file) { return file->component->name == "crt"; }));
  }
  // A distribution's own packages suit its glibc.
  if (nvcc == nullptr || inventory.machine.cross || is_system_prefix(nvcc->install->root())) {
    return {};
  }
  append(headers, inventory.candidates(component_named("crt"), FileKind::header, {nvcc->source, nvcc->install}));
  Version glibc;
  for (const HostCompiler& compiler : possible_host_compilers(inventory)) {
    glibc = std::max(glibc, compiler.glibc);
  }
  if (headers.empty() ||
      !has_any(new_functions_of_glibc(), [&](const auto& entry) { return !(glibc < entry.second); })) {
    return {};
  }
  const std::string declarations = read_start(under(headers.front()->directory(), "crt/math_functions.h"), size_limit);
  return {functions_that_clash(declarations, glibc), glibc, nvcc->cuda.release()};
}

} // namespace cuda_pathfinder::core
