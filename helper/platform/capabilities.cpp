#include "platform/capabilities.hpp"

#ifndef _WIN32
#include <array>
#include <cerrno>
#include <sys/xattr.h>
#include <system_error>
#endif

namespace cuda_pathfinder::core {

#ifdef _WIN32

void keep_capabilities(const std::string& /*file*/, const std::function<void()>& edit) { edit(); }

#else

void keep_capabilities(const std::string& file, const std::function<void()>& edit) {
  constexpr const char* attribute = "security.capability";
  std::array<char, 256> value{};
  const ssize_t size = getxattr(file.c_str(), attribute, value.data(), value.size());
  edit();
  if (size > 0 && setxattr(file.c_str(), attribute, value.data(), static_cast<std::size_t>(size), 0) != 0) {
    throw std::system_error(errno, std::generic_category(), "Cannot keep the capabilities of " + file);
  }
}

#endif

} // namespace cuda_pathfinder::core
