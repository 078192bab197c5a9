#include "fetch/conda_packages.hpp"

#include "fetch/fetch_error.hpp"
#include "fetch/lock_file.hpp"
#include "installs/availability.hpp"
#include "installs/conda.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::string_view conda_lock_mark = "conda-package:";

} // namespace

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

std::string conda_lock_text(const std::vector<PinnedWheel>& packages) {
  std::string text;
  for (const PinnedWheel& package : packages) {
    text +=
        "# " + std::string(conda_lock_mark) + " " + package.text() + " --hash=sha256:" + package.hashes.front() + "\n";
  }
  return text;
}

std::vector<PinnedWheel> parse_conda_lock(std::string_view text, const std::string& file) {
  std::vector<PinnedWheel> packages;
  for (const std::string& line : lines(text)) {
    const std::string_view comment = starts_with(trim(line), "#") ? trim(trim(line).substr(1)) : "";
    if (starts_with(comment, conda_lock_mark)) {
      append(packages, parse_requirements(comment.substr(conda_lock_mark.size()), file));
    }
  }
  for (const PinnedWheel& package : packages) {
    if (package.hashes.size() != 1) {
      throw fetch_error::lock_file_invalid(file, "must have exactly one --hash=sha256: for " + package.text() + ".");
    }
  }
  return packages;
}

} // namespace cuda_pathfinder::core
