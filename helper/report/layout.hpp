// Arranges text for a terminal. Control characters are spelled out, so that a file name cannot drive the terminal.
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

constexpr std::size_t screen_width = 100;

/// Breaks `text` at spaces into lines that fit the screen. A word that is too long gets a line of its own.
std::string wrapped(const std::string& text, const std::string& first_prefix, const std::string& later_prefix);
/// Each text on a line of its own, after `prefix`.
std::string as_lines(const Strings& texts, const std::string& prefix = "");
/// Rows of equal length, in aligned columns, each after `prefix`.
std::string as_table(const std::vector<Strings>& rows, const std::string& prefix);

} // namespace cuda_pathfinder::core
