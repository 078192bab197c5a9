#include "installs/availability.hpp"

#include "catalog/cuda_majors.hpp"
#include "catalog/file_names.hpp"

namespace cuda_pathfinder::core {
namespace {

/// conda-forge has only the libraries of CUDA 11, without their headers.
constexpr int first_major_on_conda_forge = 12;

} // namespace

bool is_packaged_for(const Package& package, const Platform& target) {
  return package.only_for.empty() || has(package.only_for, target.arch);
}

bool is_shipped(const MissingPackage& missing) {
  const Component& component = *missing.component;
  // A header may be older than the library that it now belongs to, but it goes when the library goes.
  const Releases own =
      missing.file_kind == FileKind::header ? Releases::before(component.releases.end) : component.releases;
  return own.has(missing.cuda) && component.package->releases.has(missing.cuda);
}

bool is_in_a_wheel(const MissingPackage& missing, const Platform& target) {
  const Package& package = *missing.component->package;
  if (package.wheel.name.empty() || !package.wheel.releases.has(missing.cuda) ||
      package.wheel.incomplete_in.has(missing.cuda) || !is_shipped(missing) || !is_packaged_for(package, target) ||
      target.arch == Arch::ppc64le) {
    return false;
  }
  if (target.arch == Arch::aarch64 && package.in_toolkit() && missing.cuda.known() &&
      !Releases::since(nearest_known_major(missing.cuda.major_number()).first_arm_wheels).has(missing.cuda)) {
    return false;
  }
  return missing.file_kind == FileKind::header || missing.component->in_wheels.has(missing.cuda);
}

bool is_on_conda_forge(const MissingPackage& missing, const Platform& target) {
  const Package& package = *missing.component->package;
  if (package.in_toolkit() && !Releases::since({first_major_on_conda_forge, 0}).has(missing.cuda)) {
    return false;
  }
  return !package.conda.runtime.empty() && package.conda.releases.has(missing.cuda) &&
         missing.component->on_conda_forge.has(missing.cuda) && is_shipped(missing) && is_packaged_for(package, target);
}

bool record_lists(std::string_view record, const MissingPackage& missing, const Platform& target) {
  if (missing.file_kind == FileKind::header) {
    return contains(record, "/" + std::string(missing.component->header));
  }
  return has_any(file_names(*missing.component, target),
                 [&](const NamePattern& name) { return contains(record, "/" + name.start()); });
}

} // namespace cuda_pathfinder::core
