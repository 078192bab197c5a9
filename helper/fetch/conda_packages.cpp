#include "fetch/conda_packages.hpp"

#include "installs/availability.hpp"
#include "installs/conda.hpp"

namespace cuda_pathfinder::core {

CondaPackages nvcc_packages(const Version& release, const Platform& host) {
  CondaPackages nvcc{conda_nvcc_entry, release.release(), {"cuda-nvcc-tools", "cuda-version"}};
  // Before that, the first package has these parts too.
  if (!(release < Version{12, 2})) {
    append(nvcc.packages, {"cuda-nvvm-tools", "cuda-crt-tools"});
  }
  if (!component_named("cudart_static").in_wheels.has(release)) {
    nvcc.packages.push_back("cuda-cudart-static_" + conda_platform(host));
  }
  if (!is_in_a_wheel({&component_named("cccl"), FileKind::header, release}, host)) {
    nvcc.packages.push_back("cuda-cccl_" + conda_platform(host));
  }
  return nvcc;
}

CondaPackages gcc_packages(int major, const Platform& host) {
  const auto for_host = [&](const char* name) { return name + conda_platform(host); };
  return {
      "gxx", {major}, texts_of(std::array{"gxx_impl_", "gcc_impl_", "libstdcxx-devel_", "libgcc-devel_"}, for_host)};
}

bool comes_with_conda_nvcc(const MissingPackage& missing, const Machine& machine) {
  const std::string_view name = missing.component->name;
  return is_one_of(name, {"nvcc", "fatbinary", "nvlink", "bin2c", "cudart_static", "cudadevrt", "culibos"}) &&
         missing.file_kind != FileKind::header && missing.cuda.major_number() == 12 && !machine.cross &&
         !machine.host.windows() && !is_in_a_wheel(missing, machine.host) && is_on_conda_forge(missing, machine.host);
}

bool is_part_of_conda_nvcc(const std::string& package) { return starts_with(package, "cuda-"); }

} // namespace cuda_pathfinder::core
