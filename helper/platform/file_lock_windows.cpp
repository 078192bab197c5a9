#include "platform/file_lock.hpp"

#include "platform/windows_text.hpp"

namespace cuda_pathfinder::core {

FileLock::FileLock(const std::string& file, const std::function<void()>& on_wait) {
  HANDLE handle = CreateFileW(widen(file).c_str(), GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                              nullptr, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (handle == INVALID_HANDLE_VALUE) { // NOLINT(performance-no-int-to-ptr)
    return;
  }
  handle_ = reinterpret_cast<std::intptr_t>(handle);
  OVERLAPPED first_byte{};
  is_held_ = LockFileEx(handle, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &first_byte) != 0;
  if (!is_held_ && GetLastError() == ERROR_LOCK_VIOLATION) {
    on_wait();
    is_held_ = LockFileEx(handle, LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &first_byte) != 0;
  }
}

FileLock::~FileLock() {
  if (handle_ != -1) {
    CloseHandle(reinterpret_cast<HANDLE>(handle_)); // NOLINT(performance-no-int-to-ptr)
  }
}

} // namespace cuda_pathfinder::core
