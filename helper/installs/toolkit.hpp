// Any prefix that is not recognised as another kind: a toolkit from NVIDIA's runfile or .deb packages, a
// distribution's /usr, a Spack prefix, or several roots that together form one install.
#pragma once

#include "installs/install.hpp"

namespace cuda_pathfinder::core {

extern const InstallKind toolkit_install_kind;

} // namespace cuda_pathfinder::core
