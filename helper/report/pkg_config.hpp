// The output of `find --format pkg-config`: one .pc file that pins its files as the CMake targets do.
#pragma once

#include "plan/pkg_config_plan.hpp"

namespace cuda_pathfinder::core {

std::string pkg_config_file(const Resolution& resolution, const PkgConfigPlan& plan);

} // namespace cuda_pathfinder::core
