// Under CudaPathfinder_RPATH=BUILD and NONE, an installed file is what plain CMake would have made.
//
// CMake installs the file of the build tree. So the launcher records what we have added to each, and the install script
// takes that out of the installed copy.
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

struct PinTraces {
  Strings needed;             ///< the DT_NEEDED entries that only the pin has
  bool has_rpath_tag = false; ///< without the pin, the run path would be a DT_RUNPATH
};

void record_pin_traces(const std::string& work_directory, const std::string& linked_file, const PinTraces& traces);

/// Whether only one `component` is being installed, and the build's install scripts collect run-time dependencies in
/// another.
bool other_component_collects_libraries(const std::string& work_directory, const std::string& component);

/// Does nothing to a file that the build has not linked. It also leaves one alone that is installed together with
/// the libraries in `PinTraces::needed`, as by install(RUNTIME_DEPENDENCIES), since those may be found in no other way.
/// They are among the `installed_files` of this install, or else the file `gets_libraries_elsewhere`.
void remove_pin_traces(const std::string& work_directory, const std::string& file, const Strings& installed_files,
                       bool gets_libraries_elsewhere);

} // namespace cuda_pathfinder::core
