// Files that call dlopen, and have not read the header of the library that they open. Only their strings tell of it.
#pragma once

#include "build_check/build_command.hpp"
#include "build_check/build_record.hpp"
#include "build_check/build_settings.hpp"
#include "build_check/build_step.hpp"
#include "find/inventory.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// Whether this build looks at such files. Only `run` takes on projects that cannot be asked for a change.
bool follows_opened_names(const BuildStep& step, const BuildSettings& settings);

/// For a link that has run: the selected libraries that its output may open, since it calls dlopen and has their names.
/// Empty if another run of the link could not pin them.
Strings libraries_to_pin_by_name(const BuildStep& step, const BuildCommand& command, const BuildSettings& settings);

/// A project's shared library may call dlopen for others, and then its own run path decides what it opens. Fails if one
/// that `output` links would open another release than that of the headers in `record`.
std::vector<Failure> check_opening_libraries(Inventory& inventory, const std::string& output, const Strings& inputs,
                                             const BuildRecord& record, const BuildSettings& settings);

} // namespace cuda_pathfinder::core
