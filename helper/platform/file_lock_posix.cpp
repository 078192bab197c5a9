#include "platform/file_lock.hpp"

#include "base/files.hpp"

#include <cerrno>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace cuda_pathfinder::core {

FileLock::FileLock(const std::string& file, const std::function<void()>& on_wait) {
  constexpr mode_t for_all_users = 0666;
  const int descriptor =
      open(file.c_str(), (is_directory(file) ? O_RDONLY : O_RDWR | O_CREAT) | O_CLOEXEC, for_all_users);
  handle_ = descriptor;
  if (descriptor < 0) {
    return;
  }
  is_held_ = flock(descriptor, LOCK_EX | LOCK_NB) == 0;
  if (!is_held_ && errno == EWOULDBLOCK) {
    on_wait();
    is_held_ = flock(descriptor, LOCK_EX) == 0;
  }
}

FileLock::~FileLock() {
  if (handle_ >= 0) {
    close(static_cast<int>(handle_));
  }
}

} // namespace cuda_pathfinder::core
