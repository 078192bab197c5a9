// A build plan as the arguments of one compile command and one link command, which is what pkg-config gives.
#pragma once

#include "plan/build_plan.hpp"

namespace cuda_pathfinder::core {

struct PkgConfigPlan {
  Strings include_path;
  Strings run_path;
  Strings forced_inputs; ///< to link with `--no-as-needed`
  Strings libraries;     ///< each before those that it needs
  Strings system_libraries;
  bool needs_rpath_tag = false; ///< the run path must be a DT_RPATH, not a DT_RUNPATH
};

PkgConfigPlan plan_for_pkg_config(const Inventory& inventory, const BuildPlan& plan, GeneratedFiles& generated);

} // namespace cuda_pathfinder::core
