// Makes a program load the reported files.
//
// A DT_RPATH does that for most. What it cannot reach is named in the program's own DT_NEEDED, which the loader
// settles first: by SONAME where the library that wants it has a DT_RUNPATH, and so ignores our path; and by its
// full path where a copy lies earlier in the run path, or it is in a system directory, which no run path may hold.
#pragma once

#include "catalog/file_names.hpp"
#include "report/failure_message.hpp"
#include "report/note_message.hpp"
#include "report/terms.hpp"
#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

void arrange_pinning(Inventory& inventory, std::vector<ResolvedComponent>& results);

} // namespace cuda_pathfinder::core
