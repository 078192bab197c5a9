// A newer glibc declares math functions that CUDA's headers have long declared without `noexcept`, and then no CUDA
// source compiles. A header in the toolkit tree hides glibc's declarations of just those functions from CUDA sources.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

struct GlibcClashes {
  Strings functions; ///< empty if all is well
  Version glibc{};
  Version cuda{};

  /// The content of `bits/mathcalls.h`, which must come before glibc's on the include path.
  [[nodiscard]] std::string header() const;
  /// The sentence that tells the user.
  [[nodiscard]] std::string note() const;
};

/// `declarations` is the text of CUDA's crt/math_functions.h, which a distribution may have patched.
Strings functions_that_clash(std::string_view declarations, const Version& glibc);

/// There are none unless `components` has nvcc.
GlibcClashes find_glibc_clashes(Inventory& inventory, const FoundComponents& components);

} // namespace cuda_pathfinder::core
