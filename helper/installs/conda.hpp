// A conda environment. Versions come from the names of the files in conda-meta, which need not be opened.
#pragma once

#include "installs/install.hpp"

namespace cuda_pathfinder::core {

extern const InstallKind conda_install_kind;

/// The file beside a prefix that marks it as one in our own cache. It lists the files that were fetched.
constexpr const char* cached_file_list = "files.txt";

/// conda's name for a platform, such as `linux-64`.
std::string conda_platform(const Platform& platform);

/// The name of the conda package that has the missing file; empty if there is none.
std::string conda_package_for(const MissingPackage& missing, const Platform& platform);

/// The same as an argument of a command, with the oldest version that has the file if that matters.
std::string conda_specification_for(const MissingPackage& missing, const Platform& platform);

} // namespace cuda_pathfinder::core
