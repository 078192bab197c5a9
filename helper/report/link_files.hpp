// Small files that a link needs and no install ships. They go into the work directory.
#pragma once

#include "catalog/file_names.hpp"
#include "report/failure_message.hpp"
#include "report/note_message.hpp"
#include "report/terms.hpp"
#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

/// Writes a file below the work directory and returns its path. Throws where it cannot.
std::string write_work_file(const Inventory& inventory, const std::string& name, std::string_view content);

Strings system_libraries(const ResolvedComponent& result, const Platform& target);

/// What to give the linker so that it records a needed_entries library: the file itself, or an empty library whose
/// SONAME is the anchor. A `relocatable` link records no full path.
Strings forced_inputs(const Inventory& inventory, const ResolvedComponent& result, bool relocatable);

/// The install's import library for a DLL, or else a .def file from which to make one.
std::string import_library_source(const Inventory& inventory, const Artifact& dll);

} // namespace cuda_pathfinder::core
