#include "installs/wheel_names.hpp"

#include "catalog/cuda_majors.hpp"
#include "installs/availability.hpp"

namespace cuda_pathfinder::core {
namespace {

std::string wheel_requirement(const MissingPackage& missing) {
  const Package& package = *missing.component->package;
  std::string name = wheel_name(missing);
  const std::string pin = "==" + missing.cuda.release().text() + ".*";
  if (package.versioning == Versioning::cuda_release && missing.cuda.known()) {
    return name + pin;
  }
  // A math library has version numbers of its own. Only the cuda-toolkit wheel knows which belongs to a release.
  if (package.versioning == Versioning::own_in_toolkit && missing.cuda.has_minor() &&
      nearest_known_major(missing.cuda.major_number()).has_toolkit_metapackage) {
    return "cuda-toolkit[" + std::string(package.name) + "]" + pin;
  }
  const Version& first = missing.component->first_version;
  return first.known() ? name + ">=" + first.text() : name;
}

} // namespace

std::string wheel_name(const Package& package, int major) {
  const WheelPackaging& wheel = package.wheel;
  if (wheel.name.empty() || package.versioning == Versioning::independent) {
    return std::string(wheel.name);
  }
  if (package.in_toolkit() && !nearest_known_major(major).toolkit_wheels_have_suffix) {
    return std::string(wheel.name);
  }
  const std::string_view name = wheel.name_before_cuda_13.empty() ? wheel.name : wheel.name_before_cuda_13;
  return std::string(name) + "-cu" + std::to_string(major);
}

std::string wheel_name(const MissingPackage& missing) {
  const int major = missing.cuda.known() ? missing.cuda.major_number() : newest_known_major();
  return wheel_name(*missing.component->package, major);
}

std::string wheel_requirements(const std::vector<MissingPackage>& missing, const Platform& target) {
  Strings requirements;
  for (const MissingPackage& each : missing) {
    if (!is_in_a_wheel(each, target)) {
      return {};
    }
    add_unique(requirements, shell_quote(wheel_requirement(each)));
  }
  return join(requirements, " ");
}

bool wheels_have_nvcc(const Version& cuda) { return component_named("nvcc").in_wheels.has(cuda); }

std::string per_major_path(const PerMajorDirectory& directory, int major) {
  return under(under(directory.parent, "cu" + std::to_string(major)), directory.subdirectory);
}

Version major_in_wheel_path(std::string_view relative_path) {
  for (const std::string& part : split(relative_path, "/")) {
    if (starts_with(part, "cu") && is_version_text(part.substr(2))) {
      return Version::parse(part.substr(2));
    }
  }
  return {};
}

Strings wheel_directories(const Package& package, int major) {
  Strings directories;
  for (const PerMajorDirectory& directory : package.wheel.per_major_directories) {
    if (major >= directory.since_major) {
      directories.push_back(per_major_path(directory, major));
    }
  }
  // The toolkit's wheels have given up their old directories.
  if (directories.empty() || !package.in_toolkit()) {
    directories.insert(directories.end(), package.wheel.directories.begin(), package.wheel.directories.end());
  }
  return directories;
}

std::string wheel_library_directory(const Package& package, int major) {
  const Strings prefixes = wheel_directories(package, major);
  if (prefixes.empty()) {
    return {};
  }
  return under(prefixes.front(), name_of(prefixes.front()) == "nvvm" ? "lib64" : "lib");
}

} // namespace cuda_pathfinder::core
