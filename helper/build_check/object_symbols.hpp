// What the names in an object file tell about its source.
#pragma once

#include "base/bytes.hpp"
#include "catalog/catalog.hpp"

namespace cuda_pathfinder::core {

/// One driver serves every release, and a project may have its own NVTX or CCCL.
bool depends_on_release(const Component& component);

struct ObjectSymbols {
  explicit ObjectSymbols(Bytes object);

  /// Functions such as cudaFree, for which it may have read a header. Only their starts, if it was made with -flto
  /// or gets them from dlsym.
  Strings cuda_calls;
  /// The names of its C, C++ and CUDA sources, without extensions. Stripping removes them, and bitcode does not tell.
  Strings sources;
  bool is_bitcode = false;
  bool is_for_lto = false;
};

/// Stays the same when objcopy or strip changes only symbols and debug information.
std::string digest_of_code(Bytes object, const ObjectSymbols& symbols);

} // namespace cuda_pathfinder::core
