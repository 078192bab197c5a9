// A .whl file as it would lie in a Python's site-packages.
#pragma once

#include "base/machine.hpp"
#include "base/scratch_directory.hpp"

namespace cuda_pathfinder::core {

/// Its directory is temporary, and lasts as long as the object.
class UnpackedWheel {
public:
  /// `python` unpacks it. Throws UsageError.
  UnpackedWheel(const Machine& machine, const std::string& wheel, const std::string& python);

  [[nodiscard]] const std::string& directory() const { return directory_; }
  /// Adds links to all else that a site has, so that the wheel's run paths lead there.
  void place_in(const std::string& site) const;

private:
  ScratchDirectory scratch_;
  std::string directory_ = scratch_.path();
};

} // namespace cuda_pathfinder::core
