#include "drop_in/cuda_toolkit.hpp"

#include "compiler/setup.hpp"

namespace cuda_pathfinder::core {
namespace {

const ComponentPlan* plan_if_found(const BuildPlan& plan, const std::string& name) {
  return first_where(plan.components, [&](const ComponentPlan& component) {
    return component.resolved->found() && component.resolved->name() == name;
  });
}

} // namespace

void ask_for_whole_toolkit(Request& request, const Platform& target) {
  request.one_install = true;
  if (request.fetch.is_on) {
    append(request.components, request.fetch.more_components);
  }
  // CMake needs an nvcc even for Clang, and Clang a header of cuRAND.
  const bool has_clang = is_clang_program(request.hints.named_compiler);
  const bool needs_compiler = (request.hints.named_compiler.empty() || has_clang) && !target.windows();
  for (const Component& component : catalog()) {
    // These two have no target, but projects expect a toolkit to have the compiler and the profiler's header.
    if (!component.cuda_toolkit_target.empty() || is_one_of(component.name, {"nvcc", "profiler"})) {
      RequestedComponent& requested = request.components.emplace_back(
          RequestedComponent::named(component, component.name == "cudart", Fetching::never));
      // The libraries are gigabytes, so they are fetched only once the project turns out to link them.
      if (requested.required || (component.name == "nvcc" && needs_compiler) ||
          (component.name == "curand" && has_clang)) {
        requested.fetching = Fetching::always;
      } else if (component.name == "profiler") {
        requested.fetching = Fetching::if_possible;
      }
    }
  }
}

CudaToolkit describe_cuda_toolkit(const BuildPlan& plan, const Version& cuda_compiler_version,
                                  const std::optional<ToolkitDirectory>& directory) {
  CudaToolkit toolkit;
  toolkit.runtime = plan_if_found(plan, "cudart");
  const ResolvedComponent& runtime = *toolkit.runtime->resolved;
  const Install& install = *runtime.main_file().install;
  const std::string above_headers = parent_of(runtime.include_directory());
  toolkit.root = install.kind().is_site_packages ? above_headers : install.root();
  toolkit.location = toolkit.root;
  // conda has the headers only below `targets`.
  const bool is_at_root = same_file(under(toolkit.root, "include"), runtime.include_directory());
  toolkit.target_directory = is_at_root ? toolkit.root : above_headers;
  toolkit.library_directory = parent_of(runtime.library());
  toolkit.bin_directory = under(toolkit.root, "bin");

  toolkit.include_directories = toolkit.runtime->include_path;
  for (const ComponentPlan& component : plan.components) {
    add_all_unique(toolkit.include_directories, component.include_path);
  }

  Version version = runtime.main_file().reported_version();
  if (const ComponentPlan* nvcc = plan_if_found(plan, "nvcc")) {
    toolkit.nvcc = nvcc->resolved->path();
    // A fetched nvcc finds the headers of the install that it completes only through the tree.
    if (directory && nvcc->resolved->main_file().source == SourceKind::fetched) {
      toolkit.nvcc = directory->compiler;
    }
    toolkit.bin_directory = parent_of(toolkit.nvcc);
    // FindCUDAToolkit reports the version of nvcc, whose patch number differs from the runtime's.
    const Version of_nvcc = nvcc->resolved->main_file().reported_version();
    if (of_nvcc.size() > 2 && of_nvcc.release() == version.release()) {
      version = of_nvcc;
    }
  }
  if (cuda_compiler_version.size() > 2 && cuda_compiler_version.release() == version.release()) {
    version = cuda_compiler_version;
  }
  // No one directory of the wheels has all the libraries, and none has the names that the linker looks for.
  if (directory && directory->tree && install.kind().is_site_packages) {
    toolkit.tree = toolkit.root = toolkit.target_directory = directory->path;
    toolkit.library_directory = directory->library_directory;
    toolkit.bin_directory = under(directory->path, "bin");
    toolkit.nvcc = directory->compiler;
  }
  toolkit.version = {std::max(version.part(0), 0), std::max(version.part(1), 0), std::max(version.part(2), 0)};
  return toolkit;
}

} // namespace cuda_pathfinder::core
