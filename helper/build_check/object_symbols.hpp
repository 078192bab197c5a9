// What the names in an object file tell about its source.
#pragma once

#include "base/bytes.hpp"
#include "catalog/catalog.hpp"

namespace cuda_pathfinder::core {

/// One driver serves every release, and a project may have its own NVTX or CCCL.
bool depends_on_release(const Component& component);

struct ObjectSymbols {
  explicit ObjectSymbols(Bytes object);

  [[nodiscard]] bool has_sign_of_cuda() const { return !cuda_names.empty() || hides_what_it_opens; }

  /// What it may have read a header for: the functions that it calls, such as cudaFree, or else its strings that name
  /// such a function or a library. Only the functions' starts, if it was made with -flto.
  Strings cuda_names;
  /// The names of its C, C++ and CUDA sources, without extensions. Stripping removes them, and bitcode does not tell.
  Strings sources;
  bool is_bitcode = false;
  bool is_for_lto = false;
  bool hides_what_it_opens = false; ///< it calls dlopen or dlsym, and -flto has encoded its strings
};

/// The strings of an object or library that name a function of CUDA, or end in the name of one of its libraries. That
/// is how dlsym and dlopen get them. Of a library's path, only the name is given.
Strings cuda_names_in_strings(Bytes& object);

/// Stays the same when objcopy or strip changes only symbols and debug information.
std::string digest_of_code(Bytes object, const ObjectSymbols& symbols);

} // namespace cuda_pathfinder::core
