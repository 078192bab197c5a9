#include "drop_in/cuda_compiler.hpp"

#include "drop_in/compiler_failures.hpp"
#include "installs/availability.hpp"
#include "installs/conda_command.hpp"
#include "installs/wheel_names.hpp"
#include "messages/search_failures.hpp"
#include "select/not_found.hpp"

namespace cuda_pathfinder::core {
namespace {

std::string nvcc_in_environment(const Machine& machine) {
  if (std::string on_path = machine.program_on_path({"nvcc"}); !on_path.empty()) {
    return on_path;
  }
  const std::string root = machine.path_variable("CUDA_PATH");
  return !root.empty() && is_file(under(root, "bin/nvcc")) ? under(root, "bin/nvcc") : "";
}

bool was_fetched(Inventory& inventory, const MissingPackage& package) {
  const std::vector<Place>& places = inventory.search_order.places(SourceKind::fetched, *package.component);
  return has_any(places, [&](const Place& place) { return install_has(inventory, place.install, package); });
}

/// How the runtime's install gets a compiler, and all that the compiler needs.
Remedy way_to_get_compiler(Inventory& inventory, const Artifact& runtime) {
  Install& install = *runtime.install;
  const bool needs_conda = install.kind().is_site_packages && !wheels_have_nvcc(runtime.cuda);
  std::vector<MissingPackage> missing;
  Names needed{"crt", "cccl"};
  if (!needs_conda) {
    missing = with_missing_dependencies(inventory, &install, {&component_named("nvcc"), FileKind::tool, runtime.cuda});
    needed.emplace_back("cudart_static");
  }
  for (const std::string_view name : needed) {
    const Component& component = component_named(name);
    if (const MissingPackage package{&component, component.file_kind(), runtime.cuda};
        !install_has(inventory, &install, package) && !was_fetched(inventory, package)) {
      missing.push_back(package);
    }
  }
  Remedy remedy = missing.empty() ? Remedy() : install.remedy(missing);
  if (!needs_conda) {
    return remedy;
  }
  if (!is_on_conda_forge({&component_named("nvcc"), FileKind::tool, runtime.cuda}, inventory.machine.host)) {
    return {};
  }
  const std::string release = runtime.cuda.release().text();
  const std::string prefix = "\"$HOME/nvcc-" + release;
  // Before CUDA 12.9 the wheels also lack the static libraries that nvcc links, so conda must bring all of it.
  const bool wheels_have_rest = component_named("cudart_static").in_wheels.has(runtime.cuda);
  return {(wheels_have_rest && remedy.exists() && remedy.is_command ? remedy.text + " && " : "") +
          conda_program(inventory.machine) + " create -p " + prefix + "\" -c conda-forge " +
          (wheels_have_rest ? "cuda-nvcc-tools" : "cuda-nvcc-impl") + " cuda-version=" + release +
          " && export CUDACXX=" + prefix + "/bin/nvcc\""};
}

MissingPackage runtime_header_for(const Artifact& nvcc) {
  return {&component_named("cudart"), FileKind::header, nvcc.cuda};
}

} // namespace

std::optional<Failure> check_compiler_has_runtime(Inventory& inventory, const Resolution& resolution,
                                                  const std::optional<ToolkitDirectory>& directory) {
  const Artifact* nvcc = resolution.file_of("nvcc");
  if (nvcc == nullptr || !nvcc->cuda.has_minor() || inventory.machine.cross) {
    return std::nullopt;
  }
  const MissingPackage header = runtime_header_for(*nvcc);
  const bool is_in_tree =
      directory && directory->tree && directory->tree->target_by_link.count("include/cuda_runtime.h") != 0;
  if (is_in_tree || install_has(inventory, nvcc->install, header)) {
    return std::nullopt;
  }
  Failure failure = failure::compiler_lacks_runtime(*nvcc);
  failure.install = nvcc->install;
  failure.missing = with_missing_dependencies(inventory, nvcc->install, header);
  return failure;
}

std::optional<Failure> check_cuda_compiler(Inventory& inventory, const Resolution& resolution) {
  const std::string& named_compiler = inventory.request.hints.named_compiler;
  // The runtime counts even if its headers are missing, as they are beside a stock PyTorch.
  const ResolvedComponent* cudart = resolution.entry_of("cudart");
  const Artifact* runtime = cudart != nullptr ? cudart->leading_file : nullptr;
  const bool is_named = !named_compiler.empty();
  if (runtime == nullptr || inventory.machine.cross || inventory.machine.target.windows() ||
      (!is_named && resolution.file_of("nvcc") != nullptr)) {
    return std::nullopt;
  }

  if (const ResolvedComponent* nvcc = resolution.entry_of("nvcc");
      nvcc != nullptr && nvcc->failure && !nvcc->failure->is_absence()) {
    return nvcc->failure;
  }

  const Artifact* other = nullptr;
  if (const std::string file = is_named ? named_compiler : nvcc_in_environment(inventory.machine); !file.empty()) {
    // Clang, or a wrapper, tells nothing of the toolkit that it uses.
    if (name_of(real_path(file)) != "nvcc") {
      return std::nullopt;
    }
    other = &inventory.examine(component_named("nvcc"), FileKind::tool, real_path(file));
    // A script of that name may tell no release. Then only the user's own choice is trusted.
    if (other->install == runtime->install ||
        (other->cuda.agrees_with(runtime->cuda) && (other->cuda.known() || is_named))) {
      return std::nullopt;
    }
  }
  const bool other_has_runtime = other != nullptr && install_has(inventory, other->install, runtime_header_for(*other));
  if (other != nullptr && is_named) {
    return failure::named_compiler_differs(*runtime, *other, other_has_runtime);
  }
  Failure result =
      failure::no_matching_compiler(*runtime, other, other_has_runtime, way_to_get_compiler(inventory, *runtime));
  failure::add_fetch_offer(result, wheels_have_nvcc(runtime->cuda) ? inventory.request.fetch.offer : FetchOffer::none);
  return result;
}

} // namespace cuda_pathfinder::core
