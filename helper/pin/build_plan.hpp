// The build plan: what the compiler and the linker must be given, so that a program uses the selected files.
// It is the same for every build system.
#pragma once

#include "pin/generated_files.hpp"
#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

/// A library that a program must name in its own DT_NEEDED, because the run path alone would not lead to it.
struct NeededEntry {
  std::string file;
  std::string recorded_name; ///< what DT_NEEDED must say, if that is not the file's SONAME
};

struct ComponentPlan {
  const ResolvedComponent* resolved = nullptr;
  /// Its include directories, after those of other components that must come first.
  Strings include_path;
  Strings run_path;
  std::vector<NeededEntry> needed_entries;
  /// The other files that its libraries open while they run, with their SONAMEs. A program should name these in
  /// DT_NEEDED too, unless it is a module for a wheel.
  std::vector<NeededEntry> opened_later;
  /// Its files whose directory may hold a stub of the driver, and so must stay out of every run path.
  Strings beside_stub;
  Strings system_libraries; ///< such as `pthread`
};

struct BuildPlan {
  /// One for each component of the resolution, in the same order. That of a component with a failure is empty.
  std::vector<ComponentPlan> components;
};

/// The plan points into `resolution`.
BuildPlan plan_build(Inventory& inventory, const Resolution& resolution);

} // namespace cuda_pathfinder::core
