// The rules of a link that are about the project's own libraries, and not about the files that it would load.
#pragma once

#include "build_check/build_command.hpp"
#include "build_check/build_record.hpp"
#include "find/inventory.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// The entries for BuildRecord::static_copies, from the static libraries of which a link has taken a member.
Strings static_copies_among(const Strings& archives, const std::string& target, const Platform& platform);

/// The rule "a process has one CUPTI". `needed` are the names of the shared libraries that the output would load.
std::vector<Failure> check_single_copies(const Strings& static_copies, const Strings& needed, const Platform& platform);

/// Fails for each exported static library that was compiled with another release than the build's.
std::vector<Failure> check_exported_libraries(Inventory& inventory, const BuildCommand& command);

/// The same for BuildRecord::stale_inputs. Make does not compile again when only the selection has changed.
std::vector<Failure> check_stale_inputs(Inventory& inventory, const Strings& stale_inputs);

/// Exported static libraries come without records. So each counts as having read the headers of its `<c>_headers`.
BuildRecord record_of_exported_libraries(const BuildCommand& command, const Selection& selection, bool only_warns);

/// The failure of a file for a wheel that links a shared library which names this machine's paths.
Failure links_pinned_library(const std::string& library);

} // namespace cuda_pathfinder::core
