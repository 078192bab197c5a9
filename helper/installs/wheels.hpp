// NVIDIA's wheels in one site-packages directory.
#pragma once

#include "installs/install.hpp"

namespace cuda_pathfinder::core {

extern const InstallKind wheel_install_kind;

/// The directories that the catalog's wheels make directly in site-packages, such as `nvidia`.
const Strings& top_level_directories();

/// Whether NVIDIA's wheels were unpacked into this very directory.
bool holds_nvidia_wheels(const std::string& directory);
/// If `path` is a site-packages directory, or is inside NVIDIA's wheels in one, that directory. Otherwise empty.
std::string site_around(const std::string& path);

} // namespace cuda_pathfinder::core
