// The Windows API, and UTF-16 for it.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
// Boost.Process needs winsock2.h before windows.h.
#include <winsock2.h>

#include <windows.h>

#include <string>
#include <string_view>

namespace cuda_pathfinder::core {

inline std::wstring widen(std::string_view text) {
  const int size = static_cast<int>(text.size());
  std::wstring wide(text.size(), L'\0');
  wide.resize(static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
  return wide;
}

inline std::string narrow(std::wstring_view wide) {
  const int size = static_cast<int>(wide.size());
  std::string text(wide.size() * 3, '\0');
  text.resize(static_cast<std::size_t>(
      WideCharToMultiByte(CP_UTF8, 0, wide.data(), size, text.data(), size * 3, nullptr, nullptr)));
  return text;
}

} // namespace cuda_pathfinder::core
