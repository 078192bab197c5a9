// A DT_RPATH wins over LD_LIBRARY_PATH for every library in its directories. So a program whose run path has
// directories of its own keeps its DT_RUNPATH, and names each selected library by its full path.
//
// Which of them it needs is known only after the link. So it is linked with all, and then loses the others.
//
// The program does not start once such a file is gone. These ways of making a full path optional do not work:
// - DT_AUXILIARY in a program makes the dynamic linker of glibc 2.36 abort.
// - The guard could start the program again with other files, but it never runs if the first ones lack a symbol.
// - A library of ours could name the paths in the program's place, but it would be one more file to ship.
//
// An installed program keeps the paths even if it loses its run path, since editing it would upset a project's own
// install steps. A shared library gets a DT_RPATH and no full paths, since those would load a second copy into a
// process that has one.
#pragma once

#include "dynamic_linker/model.hpp"

namespace cuda_pathfinder::core {

/// The DT_NEEDED entries of libraries, by their SONAMEs.
using LibraryNeeds = std::map<std::string, Strings>;

/// `needed` with each of `full_paths` directly before its SONAME, so that the libraries keep their order, and without
/// those that nothing needs. `soname_by_path` has the full paths, and `libraries` all that the process may load.
Strings arrange_full_paths(const Strings& needed, const Variables& soname_by_path, const LibraryNeeds& libraries);

/// Does that to a program that was linked with an anchor for each of `files`.
void trim_full_paths(const Machine& machine, DynamicLinkerModel& dynamic_linker, const std::string& program,
                     const Strings& files);

} // namespace cuda_pathfinder::core
