// Which releases of which package hold a file. A fix names a package only if this says that it has the file.
#pragma once

#include "installs/install.hpp"

namespace cuda_pathfinder::core {

bool is_packaged_for(const Package& package, const Platform& target);
/// Whether NVIDIA ships the file for that release in any form.
bool is_shipped(const MissingPackage& missing);
bool is_in_a_wheel(const MissingPackage& missing, const Platform& target);
bool is_on_conda_forge(const MissingPackage& missing, const Platform& target);

/// Whether the text of a package's record, which lists its files, has the missing one.
bool record_lists(std::string_view record, const MissingPackage& missing, const Platform& target);

} // namespace cuda_pathfinder::core
