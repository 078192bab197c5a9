// The CUDA compiler that a build really runs, and the files around it.
#pragma once

#include "find/inventory.hpp"

namespace cuda_pathfinder::core {

struct CompilerSetup {
  std::string program; ///< nvcc or Clang, as the build starts it
  bool is_clang = false;
  std::string toolkit;               ///< the directory in which it finds CUDA, which may be a tree
  const Artifact* nvcc = nullptr;    ///< that of the toolkit; null if the program is unknown, such as a wrapper
  const Artifact* runtime = nullptr; ///< the toolkit's cuda_runtime.h; null if it has none
  std::string include_directory{};   ///< where the compiler finds that

  /// As in "nvcc 13.0".
  [[nodiscard]] std::string name() const;
  [[nodiscard]] Version release() const { return nvcc != nullptr ? nvcc->cuda.release() : Version(); }
};

bool is_clang_program(const std::string& program);

/// `nvcc_for_clang` is the nvcc whose toolkit Clang gets.
CompilerSetup examine_compiler(Inventory& inventory, const std::string& program,
                               const std::string& nvcc_for_clang = "");

} // namespace cuda_pathfinder::core
