// What the names in an object file tell about its source.
#pragma once

#include "base/bytes.hpp"
#include "catalog/catalog.hpp"

namespace cuda_pathfinder::core {

/// One driver serves every release, and a project may have its own NVTX or CCCL.
bool depends_on_release(const Component& component);

struct ObjectSymbols {
  explicit ObjectSymbols(Bytes object);

  /// Whether it may have read a header of CUDA. A mere name counts only where something opens libraries.
  [[nodiscard]] bool may_use_cuda(bool project_opens_libraries = true) const;

  /// Functions such as cudaFree. Only their starts, if it was made with -flto.
  Strings cuda_calls;
  bool names_cuda = false; ///< in a string; looked for only if it has no such call
  bool calls_dlopen = false;
  /// The names of its C, C++ and CUDA sources, without extensions. Stripping removes them, and bitcode does not tell.
  Strings sources;
  bool is_bitcode = false;
  bool is_for_lto = false;
};

/// The strings that are the name of a CUDA function or library, as dlsym and dlopen get them. Of a path, only the last
/// slash and the name are given.
Strings cuda_names_in_strings(Bytes& object);

/// Stays the same when objcopy or strip changes only symbols and debug information, and when a run path is edited.
std::string digest_of_code(Bytes object, const ObjectSymbols& symbols);

} // namespace cuda_pathfinder::core
