// An answer as CMake assignments: the public variables, and private ones from which cmake/ makes targets.
#pragma once

#include "plan/build_plan.hpp"

namespace cuda_pathfinder::core {

/// Also writes the files that the targets refer to, and the choice for later calls, into the work directory.
std::string answer_as_cmake(const Resolution& answer, const BuildPlan& plan, const Inventory& inventory,
                            GeneratedFiles& generated);

/// A bracket argument, in which nothing is expanded.
std::string cmake_literal(const std::string& text);

} // namespace cuda_pathfinder::core
