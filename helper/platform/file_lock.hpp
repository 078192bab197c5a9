// A lock between processes. The system releases it when its owner ends, also by a kill.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace cuda_pathfinder::core {

class FileLock {
public:
  /// Makes the file if it is missing, and waits for the lock. If another process has it, `on_wait` is called first.
  /// On Linux, `file` may be a directory.
  FileLock(const std::string& file, const std::function<void()>& on_wait);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  /// False if the file cannot be made, or its file system has no locks.
  [[nodiscard]] bool is_held() const { return is_held_; }

private:
  std::intptr_t handle_ = -1;
  bool is_held_ = false;
};

} // namespace cuda_pathfinder::core
