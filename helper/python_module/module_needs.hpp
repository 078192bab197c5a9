// The NVIDIA libraries that a built Python module needs, as its preload and its guard must know them.
#pragma once

#include "find/inventory.hpp"

namespace cuda_pathfinder::core {

struct ModuleLibrary {
  const Artifact* file; ///< the copy that the build selected
  std::string name;     ///< the name by which it is asked for
  bool is_optional;     ///< another library opens it, and only for some calls
};

/// Each comes after those that it needs. The driver is not among them. The selection is `Request::earlier`.
std::vector<ModuleLibrary> libraries_of_module(Inventory& inventory, const std::string& module);
/// Every selected shared library but the driver's.
std::vector<ModuleLibrary> selected_libraries(Inventory& inventory);

} // namespace cuda_pathfinder::core
