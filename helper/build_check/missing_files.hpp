// What the build check adds when a command has failed for want of one of NVIDIA's headers or libraries.
#pragma once

#include "build_check/build_command.hpp"

namespace cuda_pathfinder::core {

/// The components whose headers a compiler says it has not found.
Strings components_of_missing_headers(std::string_view output);

/// The components whose libraries a link names, and cannot have found. As in components_in_script(), the static form of
/// one need not be in the catalog.
Strings components_of_missing_libraries(const BuildCommand& command, const Machine& machine);

/// The message for a `target` that needs these components. Its fix also adds the rest that the project mentions, and
/// `alternatives` follow that. Empty if the install lacks none of them.
std::string explain_lacking_parts(const std::string& target, const Strings& components, const BuildSettings& settings,
                                  const Strings& alternatives = {});

} // namespace cuda_pathfinder::core
