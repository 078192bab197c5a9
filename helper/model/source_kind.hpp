// The steps of the search order, and their labels.
#pragma once

namespace cuda_pathfinder::core {

enum class SourceKind {
  component_root,
  toolkit_root,
  cuda_compiler,
  site_packages,
  conda,
  prefix_path,
  fetched, ///< the wheels that we have fetched into our cache for this build
  system_search,
  product_variable, ///< such as CUDNN_PATH; the catalog names these
  cuda_path,
  system_toolkit, ///< the toolkit around the cudart that the dynamic linker finds
  default_root,

  // These two are not steps of the search order.
  already_loaded, ///< the run-time loader found the file in its own process
  not_searched,   ///< the file was examined for another reason, such as being in a program's run path
};

/// What users see as `FOUND_VIA`. Empty for a product's variable, whose label is its own name.
const char* label_of(SourceKind kind);

} // namespace cuda_pathfinder::core
