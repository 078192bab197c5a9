// What the names in an object file tell about its source.
#pragma once

#include "base/bytes.hpp"
#include "catalog/catalog.hpp"

namespace cuda_pathfinder::core {

/// One driver serves every release, and a project may have its own NVTX or CCCL.
bool depends_on_release(const Component& component);

struct ObjectSymbols {
  explicit ObjectSymbols(Bytes object);

  bool calls_cuda = false;     ///< it names a function such as cudaFree, and may have read a header for that
  bool is_of_c_family = false; ///< false too if it is stripped
};

} // namespace cuda_pathfinder::core
