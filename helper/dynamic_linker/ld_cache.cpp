#include "dynamic_linker/ld_cache.hpp"

#include <cstring>

namespace cuda_pathfinder::core {
namespace {

constexpr std::size_t cache_header_size = 48;
constexpr std::size_t cache_entry_count_offset = 20;

/// Where the fields of an entry are. The name and the path are offsets from the header to a string.
namespace cache_entry {
constexpr std::size_t flags = 0;
constexpr std::size_t name = 4;
constexpr std::size_t path = 8;
constexpr std::size_t capabilities_low = 16;
constexpr std::size_t capabilities_high = 20;
constexpr std::size_t size = 24;
} // namespace cache_entry

} // namespace

LdCache::LdCache(std::string content) : content_(std::move(content)) {
  // Before glibc 2.32, a table in an older format comes first: a header of 16 bytes, and entries of 12.
  if (starts_with(content_, "ld.so-1.7.0") && content_.size() >= 16) {
    const std::size_t old_table_size = 16 + std::size_t{number_at(12)} * 12;
    header_offset_ = (old_table_size + 7) / 8 * 8;
  }
  const std::size_t first_entry = header_offset_ + cache_header_size;
  if (first_entry > content_.size() ||
      !starts_with(std::string_view(content_).substr(header_offset_), "glibc-ld.so.cache1.1")) {
    damaged_ = !content_.empty();
    return;
  }
  const std::size_t count = number_at(header_offset_ + cache_entry_count_offset);
  damaged_ = count > (content_.size() - first_entry) / cache_entry::size;
  if (!damaged_) {
    entry_count_ = count;
  }
}

std::uint32_t LdCache::number_at(std::size_t offset) const {
  std::uint32_t value = 0;
  std::memcpy(&value, content_.data() + offset, sizeof value);
  return value;
}

std::uint32_t LdCache::entry_field(std::size_t index, std::size_t field) const {
  return number_at(header_offset_ + cache_header_size + index * cache_entry::size + field);
}

// The NUL at the end of content_ also ends a string that the file leaves open.
const char* LdCache::entry_text(std::size_t index, std::size_t field) const {
  return content_.c_str() + std::min(header_offset_ + entry_field(index, field), content_.size());
}

Strings LdCache::names_starting_with(const std::string& prefix) const {
  Strings names;
  for (std::size_t index = 0; index < entry_count_; ++index) {
    const char* name = entry_text(index, cache_entry::name);
    if (std::strncmp(name, prefix.c_str(), prefix.size()) == 0) {
      add_unique(names, name);
    }
  }
  return names;
}

std::vector<LdCache::Entry> LdCache::find(const std::string& soname, Arch arch) const {
  std::vector<Entry> entries;
  for (std::size_t index = 0; index < entry_count_; ++index) {
    if (std::strcmp(entry_text(index, cache_entry::name), soname.c_str()) != 0 ||
        entry_field(index, cache_entry::flags) != processor_of(arch).ld_cache_flags) {
      continue;
    }
    const std::string path = entry_text(index, cache_entry::path);
    const bool needs_capability = entry_field(index, cache_entry::capabilities_low) != 0 ||
                                  entry_field(index, cache_entry::capabilities_high) != 0;
    if (!path.empty()) {
      entries.push_back({path, needs_capability});
    }
  }
  return entries;
}

} // namespace cuda_pathfinder::core
