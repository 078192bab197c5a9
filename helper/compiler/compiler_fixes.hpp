// The ways out when a CUDA compiler does not suit the machine or the request.
#pragma once

#include "compiler/host_choice.hpp"

namespace cuda_pathfinder::core {

/// A command or an option that changes to the release which suits the situation. Empty if no other release does.
std::string way_to_other_release(Inventory& inventory, const CompilerSetup& setup, const Situation& situation);

/// Changes to a GCC of at most this major. Empty if none is installed.
std::string way_to_installed_gcc(Inventory& inventory, const CompilerSetup& setup, int newest_gcc);
/// Changes to conda-forge's GCC, which brings the headers of an old glibc.
std::string way_to_conda_gcc(const Inventory& inventory, int major);

} // namespace cuda_pathfinder::core
