// The programs that change a conda environment.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

/// The program that makes and changes environments on this machine: conda, mamba or micromamba.
std::string conda_program(const Machine& machine);
bool has_conda_program(const Machine& machine);
/// The start of the command that installs conda-forge's packages into an environment that is not pixi's.
std::string conda_install_command(const Machine& machine, const std::string& prefix);

/// pixi keeps its environments in `<workspace>/.pixi/envs`, and undoes what other programs do to them.
bool is_pixi_environment(const std::string& prefix);
/// `pixi <verb>` for the workspace of that environment, from any directory.
std::string pixi_command(const std::string& verb, const std::string& prefix);

} // namespace cuda_pathfinder::core
