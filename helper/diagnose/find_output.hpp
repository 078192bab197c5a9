// The output of `cuda-pathfinder find`, as text and as JSON.
#pragma once

#include "diagnose/load_probe.hpp"
#include "messages/json_syntax.hpp"
#include "pin/build_plan.hpp"

namespace cuda_pathfinder::core {

/// The warnings and then the notices, each on a line that says which it is.
std::string notes_as_text(const Notes& notes);

std::string resolution_as_text(const Resolution& resolution, const LoadProbes& probes, const Notes& notes);
/// `cuda_version` and `components`.
JsonFields resolution_fields(const Resolution& resolution, const BuildPlan& plan, const LoadProbes& probes,
                             const Platform& target);
std::string resolution_as_json(const Inventory& inventory, const Resolution& resolution, const BuildPlan& plan,
                               const LoadProbes& probes);

} // namespace cuda_pathfinder::core
