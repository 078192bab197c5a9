#include "fetch/requirements.hpp"

#include "catalog/cuda_majors.hpp"
#include "installs/wheel_names.hpp"
#include "installs/wheel_records.hpp"

namespace cuda_pathfinder::core {

const Package* package_in_wheel(const std::string& project) {
  return first_where(all_packages(), [&](const Package& package) {
    return !project.empty() &&
           has_any(cuda_majors(), [&](const CudaMajor& major) { return wheel_name(package, major.number) == project; });
  });
}

PinnedWheel wheel_in_file_name(const std::string& name) {
  const Strings parts = split(name, "-");
  return parts.size() > 2 && ends_with(name, ".whl") ? PinnedWheel{normal_project_name(parts[0]), parts[1]}
                                                     : PinnedWheel{};
}

void PinnedWheel::add_hashes(const Strings& more) {
  add_all_unique(hashes, more);
  std::sort(hashes.begin(), hashes.end());
}

bool WheelRequirement::admits(const Version& version) const {
  return version.first(prefix.size()) == prefix && !(version < lowest) && (!below.known() || version < below);
}

std::string WheelRequirement::text() const {
  if (!exact.empty()) {
    return name + "==" + exact;
  }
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
