// The output of `cuda-pathfinder doctor`. The text has what matters and fits 100 columns; the JSON has everything.
#pragma once

#include "diagnose/doctor.hpp"
#include "pin/build_plan.hpp"

namespace cuda_pathfinder::core {

std::string diagnosis_as_text(const Inventory& inventory, const Diagnosis& diagnosis, bool use_colour);
std::string diagnosis_as_json(const Inventory& inventory, const Diagnosis& diagnosis, const BuildPlan& plan);

} // namespace cuda_pathfinder::core
