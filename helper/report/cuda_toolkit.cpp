#include "report/cuda_toolkit.hpp"

namespace cuda_pathfinder::core {

std::map<std::string, std::string> cuda_toolkit_variables(const BuildPlan& plan, const ResolvedComponent& runtime,
                                                          bool cross) {
  const Install& install = *runtime.main_file().install;
  const std::string above_headers = parent_of(runtime.include_directory());
  const std::string root = install.kind().is_site_packages ? above_headers : install.root();
  Version version = runtime.main_file().reported_version();
  std::string nvcc;
  Strings includes;
  for (const ComponentPlan& each : plan.components) {
    const ResolvedComponent& result = *each.resolved;
    if (!result.found()) {
      continue;
    }
    add_all_unique(includes, each.include_path);
    // FindCUDAToolkit gives nvcc's version.
    if (result.requested.name() == "nvcc") {
      nvcc = result.path();
      const Version own = result.main_file().reported_version();
      version = own.size() > 2 && own.release() == version.release() ? own : version;
    }
  }
  const auto number = [&](std::size_t index) { return std::to_string(std::max(version.part(index), 0)); };
  return {{"VERSION", join({number(0), number(1), number(2)}, ".")},
          {"VERSION_MAJOR", number(0)},
          {"VERSION_MINOR", number(1)},
          {"VERSION_PATCH", number(2)},
          {"INCLUDE_DIRS", join(includes, ";")},
          {"LIBRARY_DIR", parent_of(runtime.library())},
          {"LIBRARY_ROOT", root},
          {"TARGET_DIR", cross ? above_headers : root},
          {"BIN_DIR", nvcc.empty() ? under(root, "bin") : parent_of(nvcc)},
          {"NVCC_EXECUTABLE", nvcc.empty() ? "CUDAToolkit_NVCC_EXECUTABLE-NOTFOUND" : nvcc}};
}

} // namespace cuda_pathfinder::core
