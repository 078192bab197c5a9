// A .whl file as it would lie in a Python's site-packages.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

/// Its directory is temporary, and lasts as long as the object.
class UnpackedWheel {
public:
  /// `python` unpacks it. Throws UsageError.
  UnpackedWheel(const Machine& machine, const std::string& wheel, const std::string& python);
  UnpackedWheel(const UnpackedWheel&) = delete;
  UnpackedWheel& operator=(const UnpackedWheel&) = delete;
  ~UnpackedWheel();

  [[nodiscard]] const std::string& directory() const { return directory_; }
  /// Adds links to all else that a site has, so that the wheel's run paths lead there.
  void place_in(const std::string& site) const;

private:
  std::string directory_;
};

} // namespace cuda_pathfinder::core
