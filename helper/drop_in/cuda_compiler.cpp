#include "drop_in/cuda_compiler.hpp"

#include "compiler/setup.hpp"
#include "drop_in/compiler_failures.hpp"
#include "fetch/conda_packages.hpp"
#include "fetch/wanted_wheels.hpp"
#include "installs/availability.hpp"
#include "installs/conda.hpp"
#include "installs/conda_command.hpp"
#include "installs/wheel_names.hpp"
#include "messages/search_failures.hpp"
#include "select/not_found.hpp"

namespace cuda_pathfinder::core {
namespace {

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
        !install_has(inventory, &install, package) && !was_fetched(inventory, package) &&
        (!needs_conda || is_in_a_wheel(package, inventory.machine.target))) {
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
  const bool wheels_have_static = component_named("cudart_static").in_wheels.has(runtime.cuda);
  return {(remedy.exists() && remedy.is_command ? remedy.text + " && " : "") + conda_program(inventory.machine) +
          " create -p " + prefix + "\" -c conda-forge cuda-nvcc-tools " +
          (wheels_have_static ? "" : "cuda-cudart-static_" + conda_platform(inventory.machine.host) + " ") +
          "cuda-version=" + release + " && export CUDACXX=" + prefix + "/bin/nvcc\""};
}

/// The runtime's failure, with a fix that also brings the compiler.
Failure no_cuda_for_language(Inventory& inventory, const Resolution& resolution) {
  Failure failure = *resolution.entry_of("cudart")->failure;
  if (!failure.is({"not_found"}) || failure.missing.empty()) {
    return failure;
  }
  const MissingPackage nvcc{&component_named("nvcc"), FileKind::tool, failure.missing.front().cuda};
  failure.sentences.front() = "The project has CUDA sources, and " + failure.sentences.front();
  if (comes_with_conda_nvcc(nvcc, inventory.machine) &&
      (failure.install == nullptr || failure.install->kind().is_site_packages)) {
    failure.missing.clear(); // no wheel has that nvcc, so fetching is the one fix
  } else {
    append(failure.missing, with_missing_dependencies(inventory, failure.install, nvcc));
  }
  return failure;
}

MissingPackage runtime_header_for(const Artifact& nvcc) {
  return {&component_named("cudart"), FileKind::header, nvcc.cuda};
}

} // namespace

std::string nvcc_in_environment(const Machine& machine) {
  if (std::string on_path = machine.program_on_path({"nvcc"}); !on_path.empty()) {
    return on_path;
  }
  const std::string root = machine.path_variable("CUDA_PATH");
  return !root.empty() && is_file(under(root, "bin/nvcc")) ? under(root, "bin/nvcc") : "";
}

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
  const bool is_named = !named_compiler.empty() && !is_clang_program(named_compiler);
  if (runtime == nullptr || inventory.machine.cross || inventory.machine.target.windows() ||
      (!is_named && resolution.file_of("nvcc") != nullptr)) {
    return std::nullopt;
  }

  const ResolvedComponent* sought = resolution.entry_of("nvcc");
  std::optional<Failure> of_search = sought != nullptr ? sought->failure : std::nullopt;
  // If it was only not fetched, the nvcc that CMake finds may do, unless every machine is to build alike.
  const bool was_not_fetched = of_search && !inventory.request.fetch.is_locked &&
                               of_search->is({"fetch_failed", "no_installer", "lock_file_outdated"});
  if (of_search && !of_search->is_absence() && !was_not_fetched) {
    return of_search;
  }

  const Artifact* other = nullptr;
  if (const std::string file = is_named ? named_compiler : nvcc_in_environment(inventory.machine); !file.empty()) {
    // A wrapper tells nothing of the toolkit that it uses.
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
  if (was_not_fetched) {
    return of_search;
  }
  const bool other_has_runtime = other != nullptr && install_has(inventory, other->install, runtime_header_for(*other));
  if (other != nullptr && is_named) {
    return failure::named_compiler_differs(*runtime, *other, other_has_runtime);
  }
  Failure result =
      failure::no_matching_compiler(*runtime, other, other_has_runtime, way_to_get_compiler(inventory, *runtime));
  const MissingPackage nvcc{&component_named("nvcc"), FileKind::tool, runtime->cuda};
  const bool is_from_conda = comes_with_conda_nvcc(nvcc, inventory.machine);
  const std::size_t count_before = result.advice.size();
  failure::add_fetch_offer(result, wheels_have_nvcc(runtime->cuda) || is_from_conda ? inventory.request.fetch.offer
                                                                                    : FetchOffer::none);
  // Fetching needs no conda on the machine.
  if (result.advice.size() > count_before && is_from_conda && runtime->install->kind().is_site_packages &&
      !has_conda_program(inventory.machine)) {
    std::rotate(result.advice.begin(), result.advice.end() - 1, result.advice.end());
  }
  return result;
}

std::optional<LanguageRefusal> language_refusal(Inventory& inventory, const Resolution& resolution,
                                                const std::optional<Failure>& of_compiler) {
  const Request& request = inventory.request;
  const ResolvedComponent* cudart = resolution.entry_of("cudart");
  const bool has_named_own = !request.hints.named_compiler.empty() && !is_clang_program(request.hints.named_compiler);
  if (inventory.machine.cross || inventory.machine.target.windows() || cudart == nullptr) {
    return std::nullopt;
  }
  if (of_compiler && !of_compiler->is({"no_matching_compiler"})) {
    return LanguageRefusal{*of_compiler, ""};
  }
  if (has_named_own || (!of_compiler && cudart->found())) {
    return std::nullopt;
  }
  // What merely lies on the machine is no choice of the user's, so CMake's nvcc may bring its own install.
  const Artifact* deciding = resolution.cuda_choice.deciding_file;
  std::string allowed =
      request.require_cuda.is_unlimited() ? "1..." : replace_all(request.require_cuda.text(), " or later", "...");
  if (deciding != nullptr && !is_from_machine(*deciding)) {
    allowed = deciding->cuda.release().text();
  }
  if (of_compiler) {
    Failure failure = *of_compiler;
    failure.sentences =
        all_where(failure.sentences, [](const std::string& each) { return each != failure::only_for_cuda_sources; });
    return LanguageRefusal{failure, allowed};
  }
  return LanguageRefusal{no_cuda_for_language(inventory, resolution), allowed};
}

} // namespace cuda_pathfinder::core
