// The variables in a file that the CMake package has written: a request, or the build's settings.
//
// The file has one line `<name>=<value>` for each, and a line that starts with a tab continues the value before it.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

class CMakeVariables {
public:
  static constexpr std::size_t size_limit = 64U << 20U;

  explicit CMakeVariables(std::string_view text);

  /// Empty if the variable is not set, or is set to `<something>-NOTFOUND`.
  [[nodiscard]] std::string text(const std::string& name) const;
  [[nodiscard]] Strings list(const std::string& name) const { return split(text(name), ";"); }
  [[nodiscard]] bool is_true(const std::string& name) const;
  /// The value of the first variable that is true.
  [[nodiscard]] std::string first_of(const Strings& names) const;

  Variables all;
};

/// Whether CMake's `if()` takes a variable with this value for false.
bool is_false_in_cmake(std::string_view value);
/// The value of one of our own switches, in any of CMake's spellings and with any white space around it. Throws
/// UsageError for another value, which CMake would take for true.
bool is_switched_on(const std::string& name, std::string_view value);

} // namespace cuda_pathfinder::core
