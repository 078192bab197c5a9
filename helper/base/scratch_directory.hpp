// A new directory among the system's temporary files, which is removed with all that it holds.
#pragma once

#include <string>

namespace cuda_pathfinder::core {

class ScratchDirectory {
public:
  /// Throws std::runtime_error.
  ScratchDirectory();
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;
  ~ScratchDirectory();

  [[nodiscard]] const std::string& path() const { return path_; }

private:
  std::string path_;
};

} // namespace cuda_pathfinder::core
