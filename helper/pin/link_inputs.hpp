// The files to give the linker besides the selected libraries themselves.
#pragma once

#include "pin/build_plan.hpp"

namespace cuda_pathfinder::core {

enum class LinkStyle {
  pinned,  ///< the program names the paths of the selected files, also after it is installed
  movable, ///< the installed program names no path of the build machine
  wheel,   ///< the same, and it names no companion unless it must, since their names differ between CUDA minors
};

/// Plans an empty library that puts `recorded_name` into the DT_NEEDED of whatever links it, and returns its path.
std::string add_anchor(const std::string& recorded_name, const Platform& target, GeneratedFiles& generated);

/// Whether the directory of one of a component's libraries may hold a stub of the driver. CMake puts the directory of
/// an ordinary shared library into the run path, so such a library must be linked in another way.
bool must_not_add_run_path(const ComponentPlan& component, const Artifact& library);

/// The files to link with `--no-as-needed`, so that the program gets the component's DT_NEEDED entries. Where an entry
/// is not the library's SONAME, the file is a generated library that is empty and has the entry as its SONAME.
Strings forced_link_inputs(const ComponentPlan& component, const Platform& target, LinkStyle style,
                           GeneratedFiles& generated);

struct ImportLibrary {
  std::string file;
  std::string definitions; ///< set if `file` must first be made from this .def file
};

/// What Microsoft's linker takes for a DLL: the install's import library, or else one to make from the DLL's exports.
ImportLibrary import_library_for(const Artifact& dll, const Platform& target, GeneratedFiles& generated);

} // namespace cuda_pathfinder::core
