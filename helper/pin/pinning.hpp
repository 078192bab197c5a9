// Pinning: makes a program load the selected files, whatever else the machine has.
//
// For most files a DT_RPATH is enough. The others are named in the program's own DT_NEEDED, which the dynamic linker
// resolves before any library's:
//   - by SONAME, if the library that needs the file has a DT_RUNPATH and so ignores the program's DT_RPATH;
//   - by file name, if no file is named after the SONAME;
//   - by full path, if another copy comes earlier in the run path, or its directory must stay out of the run path:
//     a system directory, or one with a stub that would win over the real driver.
//
// A file that a library opens with dlopen is named there too. A sanitizer's dlopen sees only the run path of the main
// program, and tools that collect a program's libraries read only DT_NEEDED.
#pragma once

#include "pin/build_plan.hpp"

namespace cuda_pathfinder::core {

/// The rule "linking a target pins its files": fills in each component's `run_path` and `needed_entries`.
void pin_libraries(Inventory& inventory, BuildPlan& plan);

/// For CudaPathfinder_RPATH=NONE: adds no run path, and warns if the dynamic linker would take other files.
void plan_without_pinning(Inventory& inventory, BuildPlan& plan);

} // namespace cuda_pathfinder::core
