// The part of an answer to CMake that gives the whole project one toolkit. cmake/project_toolkit.cmake has the
// functions.
#pragma once

#include "plan/cmake_plan.hpp"

namespace cuda_pathfinder::core {

std::string toolkit_commands(const Resolution& resolution, const CMakeCall& call, const CMakePlan& plan);

} // namespace cuda_pathfinder::core
