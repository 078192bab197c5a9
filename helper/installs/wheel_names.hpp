// The names of NVIDIA's wheels and of their directories, for any CUDA major.
#pragma once

#include "installs/install.hpp"

namespace cuda_pathfinder::core {

/// NVIDIA's wheel that holds no file, and tells which version of each package belongs to a CUDA release.
constexpr const char* toolkit_metapackage = "cuda-toolkit";
/// The file that marks a site-packages directory as one in our own cache. It lists the wheels that are in it.
constexpr const char* fetched_site_manifest = "cuda-pathfinder-wheels.txt";
inline bool is_fetched_site(const std::string& site) { return is_file(under(site, fetched_site_manifest)); }

/// The name of a package's wheel for a CUDA major; empty if NVIDIA publishes none.
std::string wheel_name(const Package& package, int major);
/// The same for a missing file. If its CUDA release is unknown, the newest known major is assumed.
std::string wheel_name(const MissingPackage& missing);
/// pip's arguments for the missing packages, quoted for a shell; empty unless wheels have them all.
std::string wheel_requirements(const std::vector<MissingPackage>& missing, const Platform& target);

/// Before CUDA 13, the wheel that is named after nvcc has only ptxas.
bool wheels_have_nvcc(const Version& cuda);

/// A per-major directory for one major, relative to site-packages, such as `nvidia/cu13`.
std::string per_major_path(const PerMajorDirectory& directory, int major);
/// The CUDA major in a path such as `nvidia/cu13/lib`.
Version major_in_wheel_path(std::string_view relative_path);
/// The directories in which the package's wheel for a CUDA major may have `lib`, `include` and `bin`, relative to
/// site-packages and best first.
Strings wheel_directories(const Package& package, int major);
/// Where the package's wheel for a CUDA major keeps its libraries, relative to site-packages.
std::string wheel_library_directory(const Package& package, int major);

} // namespace cuda_pathfinder::core
