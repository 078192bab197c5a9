// Wrong usage of the program, or a wrong value in one of the CMake package's variables.
#pragma once

#include "base/text.hpp"

#include <stdexcept>

namespace cuda_pathfinder::core {

/// `what()` says what is wrong, and what would be right.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The refusal to remove or replace `files`, which are relative to `directory`. `what` names the directory.
inline UsageError files_in_the_way(const std::string& what, const std::string& directory, Strings files) {
  constexpr std::size_t most_shown = 20;
  const std::string more =
      files.size() > most_shown ? ", and " + std::to_string(files.size() - most_shown) + " more" : "";
  files.resize(std::min(files.size(), most_shown));
  return UsageError{"Changing " + what + " " + directory +
                    " would remove or replace files that cuda-pathfinder did not " +
                    "write, or that were changed since: " + printable(join(files, ", ")) + more +
                    ".\nFix: move those files elsewhere, and try again."};
}

} // namespace cuda_pathfinder::core
