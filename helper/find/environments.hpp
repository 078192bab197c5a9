// Which venv and which conda environment a search uses.
#pragma once

#include "base/machine.hpp"
#include "model/notes.hpp"
#include "model/request.hpp"

namespace cuda_pathfinder::core {

/// The rule "a reconfigure follows the active environment": returns the environments that are active. If none is,
/// or only conda's base, it returns `previous`, those of the last configure, so that building from an IDE or a new
/// shell changes nothing. `python` is the interpreter that the user or FindPython named, if any.
Environments follow_active_environments(const Machine& machine, const Environments& previous, const std::string& python,
                                        Notes& notes);

} // namespace cuda_pathfinder::core
