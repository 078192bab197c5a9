// CUDA_PATHFINDER_LOG_LEVEL, on standard error.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

class Log {
public:
  enum Level { debug = 10, info = 20, warning = 30, off = 1000 };

  /// Warns of a value that is no level.
  explicit Log(const Machine& machine);
  /// From a name in any case or a number; nothing where it is neither.
  static std::optional<int> parse_level(std::string_view text);

  [[nodiscard]] bool wants(Level level) const { return level >= threshold_; }
  void write(Level level, const std::string& text) const;
  void write(Level level, const Strings& texts) const;

private:
  int threshold_ = off;
};

} // namespace cuda_pathfinder::core
