// Small files that a link needs and no install ships. They go into the work directory.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

/// Writes a file below the work directory and returns its path. Throws where it cannot.
std::string write_work_file(const Search& search, const std::string& name, std::string_view content);

/// What to give the linker so that it records a forced library: the file itself, or an empty library whose SONAME
/// is the anchor. A `relocatable` link records no full path.
Strings forced_inputs(const Search& search, const Result& result, bool relocatable);

/// The install's import library for a DLL, or else a .def file from which to make one.
std::string import_library_source(const Search& search, const Piece& dll);

} // namespace cuda_pathfinder::core
