// The arguments that the launcher adds to a link, so that it finds and pins the selected libraries.
#pragma once

#include "base/machine.hpp"
#include "model/selection.hpp"

namespace cuda_pathfinder::core {

/// Those of `directories` in which one of the command's `-l` options finds a library of NVIDIA's.
Strings directories_for_linking_by_name(const Strings& arguments, const Strings& directories,
                                        const std::string& work_directory);

/// Whether the linker's inputs have a library of NVIDIA's that is not part of the toolkit, such as cuDNN, from outside
/// of our trees.
bool has_own_product(const Strings& libraries, const std::string& work_directory);

/// The pins of the linked components, and of any other of `libraries` that is reached through a toolkit tree.
std::vector<LinkPin> pins_for(const Strings& components, const Strings& libraries, const Selection& selection,
                              const std::string& work_directory);

/// The arguments of the pins that a link command lacks.
Strings missing_pin_arguments(Strings arguments, const std::vector<LinkPin>& pins);

} // namespace cuda_pathfinder::core
