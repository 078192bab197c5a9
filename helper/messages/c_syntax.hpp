// Writes C and C++ code.
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

/// A string literal that is ASCII, whatever bytes the text has.
std::string c_string(std::string_view text);
/// An initialiser list. The items are code already.
std::string c_braces(const Strings& items);

} // namespace cuda_pathfinder::core
