// Finds the libraries that a linked file opens without having read their headers. Only its bytes tell of them.
#pragma once

#include "build_check/build_command.hpp"
#include "build_check/build_step.hpp"

namespace cuda_pathfinder::core {

/// Only `run` takes on projects that cannot be asked to include a header.
bool follows_opened_names(const BuildStep& step, const BuildSettings& settings);

/// For a link that has run: the selected libraries that its output may open, since it calls dlopen and has the start of
/// their names. One too many costs only a second link. Empty if that could not pin them.
std::vector<OpenedByName> libraries_opened_by_name(const BuildStep& step, const BuildCommand& command,
                                                   const BuildSettings& settings);

} // namespace cuda_pathfinder::core
