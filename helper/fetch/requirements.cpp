#include "fetch/requirements.hpp"

#include "catalog/cuda_majors.hpp"
#include "installs/wheel_names.hpp"

namespace cuda_pathfinder::core {
namespace {

const Package* package_in_wheel(const std::string& project) {
  return first_where(all_packages(), [&](const Package& package) {
    return !project.empty() &&
           has_any(cuda_majors(), [&](const CudaMajor& major) { return wheel_name(package, major.number) == project; });
  });
}

} // namespace

bool WheelRequirement::admits(const Version& version) const {
  return version.first(prefix.size()) == prefix && !(version < lowest) && (!below.known() || version < below);
}

std::string WheelRequirement::text() const {
  Strings conditions;
  if (prefix.known()) {
    conditions.push_back("==" + prefix.text() + ".*");
  }
  if (lowest.known()) {
    conditions.push_back(">=" + lowest.text());
  }
  if (below.known()) {
    conditions.push_back("<" + below.text());
  }
  return name + join(conditions, ",");
}

Version release_stated_by(const PinnedWheel& wheel) {
  const Package* package = package_in_wheel(wheel.name);
  const bool is_numbered_like_cuda =
      wheel.name == toolkit_metapackage || (package != nullptr && package->versioning == Versioning::cuda_release);
  return is_numbered_like_cuda ? Version::parse(wheel.version).release() : Version();
}

bool is_in_catalog(const std::string& project) {
  return project == toolkit_metapackage || package_in_wheel(project) != nullptr;
}

} // namespace cuda_pathfinder::core
