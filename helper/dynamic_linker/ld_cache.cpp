#include "dynamic_linker/ld_cache.hpp"

#include <cstring>

namespace cuda_pathfinder::core {
namespace {

constexpr std::size_t cache_header_size = 48;
constexpr std::size_t cache_entry_size = 24;

std::uint32_t cache_flags(Arch arch) {
  switch (arch) {
  case Arch::aarch64:
    return 0x0A03;
  case Arch::ppc64le:
    return 0x0503;
  default:
    return 0x0303;
  }
}

} // namespace

LdCache::LdCache(std::string content) : content_(std::move(content)) {
  // Before glibc 2.32 a table in an older format comes first.
  if (starts_with(content_, "ld.so-1.7.0") && content_.size() >= 16) {
    start_ = (16 + std::size_t{word(12)} * 12 + 7) / 8 * 8;
  }
  const bool has_header = start_ + cache_header_size <= content_.size() &&
                          starts_with(std::string_view(content_).substr(start_), "glibc-ld.so.cache1.1");
  const std::size_t count = has_header ? word(start_ + 20) : 0;
  const bool whole = has_header && count <= (content_.size() - start_ - cache_header_size) / cache_entry_size;
  count_ = whole ? count : 0;
  damaged_ = !whole && !content_.empty();
}

std::uint32_t LdCache::word(std::size_t offset) const {
  std::uint32_t value = 0;
  std::memcpy(&value, content_.data() + offset, sizeof value);
  return value;
}

Strings LdCache::names_starting_with(const std::string& prefix) const {
  Strings names;
  for (std::size_t index = 0; index < count_; ++index) {
    const std::size_t key = start_ + word(start_ + cache_header_size + index * cache_entry_size + 4);
    if (key < content_.size() && std::strncmp(content_.c_str() + key, prefix.c_str(), prefix.size()) == 0) {
      add_unique(names, content_.c_str() + key);
    }
  }
  return names;
}

std::vector<LdCache::Entry> LdCache::find(const std::string& name, Arch arch) const {
  std::vector<Entry> entries;
  const char* text = content_.c_str(); // its final NUL bounds every string
  const std::size_t size = content_.size();
  for (std::size_t index = 0; index < count_; ++index) {
    const std::size_t at = start_ + cache_header_size + index * cache_entry_size;
    const std::size_t key = start_ + word(at + 4);
    // The end of the name tells most entries apart, where the start is always "lib".
    if (key + name.size() > size || text[key + name.size()] != '\0' || std::strcmp(text + key, name.c_str()) != 0) {
      continue;
    }
    const std::size_t value = start_ + word(at + 8);
    if (value < size && word(at) == cache_flags(arch)) {
      entries.push_back({text + value, word(at + 16) != 0 || word(at + 20) != 0});
    }
  }
  return entries;
}

} // namespace cuda_pathfinder::core
