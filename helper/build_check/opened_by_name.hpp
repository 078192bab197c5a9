// Finds the libraries that a linked file opens without having read their headers. Only its bytes tell of them.
//
// We look for a library's name in the file that calls dlopen, and accept any version of the selected major. A compiler
// may cut a short string into pieces of eight bytes, so only the first eight letters count. Such a file is linked
// again, since the guard must be in the link; a link that reads a pipe cannot be. A program that calls dlopen itself
// is taken to open all the libraries that it names.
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
