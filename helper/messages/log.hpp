// The log that CUDA_PATHFINDER_LOG_LEVEL turns on. It goes to standard error.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

class Log {
public:
  enum Level { debug = 10, info = 20, warning = 30, off = 1000 };

  /// Reads the variable, and warns if its value is not a level.
  explicit Log(const Machine& machine);
  /// Takes a number, or a name in any letter case. Not set if the text is neither.
  static std::optional<int> parse_level(std::string_view text);

  [[nodiscard]] bool wants(Level level) const { return level >= threshold_; }
  void write(Level level, const std::string& text) const;
  /// For what a user must know even with logging off. Does nothing if the text is empty.
  static void warn_at_any_level(const std::string& text);

private:
  int threshold_ = off;
};

} // namespace cuda_pathfinder::core
