// The rules of a link that are about the project's own libraries, and not about the files that it would load.
#pragma once

#include "build_check/build_command.hpp"
#include "build_check/build_record.hpp"
#include "find/inventory.hpp"

namespace cuda_pathfinder::core {

/// The entries for BuildRecord::static_copies, from the static libraries of which a link has taken a member.
Strings static_copies_among(const Strings& archives, const std::string& target, const Platform& platform);

/// The rule "a process has one CUPTI". `needed` are the names of the shared libraries that the output would load.
std::vector<Failure> check_single_copies(const Strings& static_copies, const Strings& needed, const Platform& platform);

/// An exported static library has the linker's driver define a macro with its name and the release that it was
/// compiled with. cmake/cmake_package/exports.cmake adds that. This fails for each of another release than the build's.
std::vector<Failure> check_exported_libraries(Inventory& inventory, const BuildCommand& command);

/// The failure of a file for a wheel that links a shared library which names this machine's paths.
Failure links_pinned_library(const std::string& library);

} // namespace cuda_pathfinder::core
