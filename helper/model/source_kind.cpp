#include "model/source_kind.hpp"

namespace cuda_pathfinder::core {

const char* label_of(SourceKind kind) {
  switch (kind) {
  case SourceKind::component_root:
    return "component-root";
  case SourceKind::toolkit_root:
    return "CUDAToolkit_ROOT";
  case SourceKind::cuda_compiler:
    return "cuda-compiler";
  case SourceKind::site_packages:
    return "site-packages";
  case SourceKind::conda:
    return "conda";
  case SourceKind::prefix_path:
    return "CMAKE_PREFIX_PATH";
  case SourceKind::fetched:
    return "fetched";
  case SourceKind::system_search:
    return "system-search";
  case SourceKind::product_variable:
    break;
  case SourceKind::cuda_path:
    return "CUDA_PATH";
  case SourceKind::system_toolkit:
    return "system-ctk-root";
  case SourceKind::default_root:
    return "default-root";
  case SourceKind::already_loaded:
    return "was-already-loaded-from-elsewhere";
  case SourceKind::not_searched:
    return "not searched";
  }
  return "";
}

} // namespace cuda_pathfinder::core
