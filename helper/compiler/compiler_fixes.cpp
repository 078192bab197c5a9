#include "compiler/compiler_fixes.hpp"

#include "installs/availability.hpp"
#include "installs/conda.hpp"
#include "installs/conda_command.hpp"
#include "installs/wheel_names.hpp"
#include "select/release_choice.hpp"

namespace cuda_pathfinder::core {
namespace {

/// Moves all of the toolkit's wheels in the user's environment to another minor. Empty if that would break a pin.
std::string way_to_other_wheels(Inventory& inventory, const Artifact& nvcc, const Version& release) {
  Install& install = *nvcc.install;
  if (!install.kind().is_site_packages || !nvcc.cuda.has_same_major_as(release) ||
      !inventory.request.require_cuda.admits(release)) {
    return {};
  }
  std::vector<MissingPackage> packages;
  for (const Component& component : catalog()) {
    const MissingPackage package{&component, component.header.empty() ? component.file_kind() : FileKind::header,
                                 release};
    const auto is_of_major = [&](const Artifact* file) { return file->cuda.has_same_major_as(release); };
    if (component.package->in_toolkit() && is_in_a_wheel(package, inventory.machine.target) &&
        has_any(inventory.candidates(component, package.file_kind, {nvcc.source, &install}), is_of_major)) {
      packages.push_back(package);
    }
  }
  const Remedy remedy = install.remedy(packages);
  return remedy.breaks.empty() ? remedy.text : "";
}

std::string way_to_fetch(const Request& request, const Version& release) {
  Strings steps;
  if (!request.hints.named_compiler.empty()) {
    steps.emplace_back("unset CUDACXX and CMAKE_CUDA_COMPILER");
  }
  if (!request.hints.toolkit_roots.empty()) {
    steps.emplace_back("unset CUDAToolkit_ROOT");
  }
  if (is_file(request.fetch.lock_file)) {
    steps.push_back("run `cuda-pathfinder lock --update --require-cuda " + release.text() + " --lock-file " +
                    shell_quote(request.fetch.lock_file) + "`");
  }
  if (request.for_cmake || request.is_wrapped) {
    const bool must_forget = !request.hints.named_compiler.empty();
    steps.push_back(std::string("configure with ") + (must_forget ? "--fresh " : "") +
                    (request.fetch.is_on ? "" : "-DCudaPathfinder_FETCH=ON ") +
                    "-DCudaPathfinder_REQUIRE_CUDA=" + release.text());
  } else {
    steps.push_back("build with -DCudaPathfinder_FETCH=ON -DCudaPathfinder_REQUIRE_CUDA=" + release.text() +
                    " (--fetch --require-cuda " + release.text() + ")");
  }
  return join(steps, ", and ");
}

/// The project's compiler is changed too, since objects from a newer one may not link with the older one's libraries.
std::string way_to_use_host(const Inventory& inventory, const std::string& quoted_path) {
  const Request& request = inventory.request;
  if (request.compile.is_host_in_flags) {
    return "change -ccbin in your CUDA flags to " + quoted_path;
  }
  if (!request.compile.host_compiler.empty()) {
    return "export CUDAHOSTCXX=" + quoted_path;
  }
  return request.for_cmake ? "configure with --fresh -DCMAKE_CXX_COMPILER=" + quoted_path : "export CXX=" + quoted_path;
}

} // namespace

std::string way_to_other_release(Inventory& inventory, const CompilerSetup& setup, const Situation& situation) {
  const ReleaseChoice choice = choose_release(situation, {});
  if (!choice.suits_build || choice.newest == setup.release() || !choice.has_compiler_to_fetch()) {
    return {};
  }
  const std::string by_pip = setup.nvcc != nullptr ? way_to_other_wheels(inventory, *setup.nvcc, choice.newest) : "";
  return by_pip.empty() ? way_to_fetch(inventory.request, choice.newest) : by_pip;
}

std::string way_to_installed_gcc(Inventory& inventory, const CompilerSetup& setup, int newest_gcc) {
  constexpr int oldest_gcc = 7;
  Strings names;
  for (int major = newest_gcc; major >= oldest_gcc; --major) {
    names.push_back("g++-" + std::to_string(major));
  }
  names.emplace_back("g++");
  Strings directories = inventory.machine.path_list("PATH");
  add_unique(directories, "/usr/bin");
  for (const std::string& name : names) {
    for (const std::string& directory : directories) {
      if (const std::string path = under(directory, name); try_host_compiler(inventory, setup, path).works()) {
        return way_to_use_host(inventory, shell_quote(path));
      }
    }
  }
  return {};
}

std::string way_to_conda_gcc(const Inventory& inventory, int major) {
  const Machine& machine = inventory.machine;
  const std::string prefix = "\"$HOME/gcc-" + std::to_string(major);
  const std::string use = way_to_use_host(inventory, prefix + "/bin/g++\"");
  return conda_program(machine) + " create -p " + prefix + "\" -c conda-forge gxx=" + std::to_string(major) +
         " sysroot_" + conda_platform(machine.host) + "=2.28" + (starts_with(use, "export") ? " && " : ", and ") + use;
}

} // namespace cuda_pathfinder::core
