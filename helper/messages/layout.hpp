// Arranges text for a terminal. Control characters are spelled out, so that a file name cannot drive the terminal.
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

constexpr std::size_t screen_width = 100;

/// Whether absolute paths count towards the width of a line. If they do not, a sentence breaks at the same words on
/// every machine, and stays in one piece where only its paths are long.
enum class PathWidth { counted, ignored };

/// Breaks `text` at spaces into lines of at most `width` columns. The first line starts with `first_prefix`, and the
/// others with `later_prefix`. A word that is too long gets a line of its own.
Strings wrap(const std::string& text, const std::string& first_prefix, const std::string& later_prefix,
             std::size_t width, PathWidth path_width);
/// The same for the width of the screen, as text.
std::string wrapped(const std::string& text, const std::string& first_prefix, const std::string& later_prefix);
/// Each text on a line of its own, after `prefix`.
std::string as_lines(const Strings& texts, const std::string& prefix = "");
/// Rows of equal length, in aligned columns, each after `prefix`.
std::string as_table(const std::vector<Strings>& rows, const std::string& prefix);

} // namespace cuda_pathfinder::core
