// The build check reads and edits the commands of compilers. These turn a linker's own command into one, and back.
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

Strings as_compiler_words(const Strings& linker_words);
Strings as_linker_words(const Strings& compiler_words);

} // namespace cuda_pathfinder::core
