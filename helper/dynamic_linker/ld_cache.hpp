// Reads glibc's /etc/ld.so.cache. A damaged cache counts as an empty one, as it does for glibc.
#pragma once

#include "base/machine.hpp"

#include <cstdint>

namespace cuda_pathfinder::core {

class LdCache {
public:
  static constexpr std::size_t size_limit = 16U << 20U;

  struct Entry {
    std::string path;
    bool needs_capability; ///< it is in a subdirectory that is searched only on some processors
  };

  explicit LdCache(std::string content);

  [[nodiscard]] bool damaged() const { return damaged_; }
  [[nodiscard]] bool empty() const { return entry_count_ == 0; }
  /// The entries for a SONAME, in the cache's order.
  [[nodiscard]] std::vector<Entry> find(const std::string& soname, Arch arch) const;
  /// The SONAMEs in the cache that start with `prefix`.
  [[nodiscard]] Strings names_starting_with(const std::string& prefix) const;

private:
  [[nodiscard]] std::uint32_t number_at(std::size_t offset) const;
  [[nodiscard]] std::uint32_t entry_field(std::size_t index, std::size_t field) const;
  [[nodiscard]] const char* entry_text(std::size_t index, std::size_t field) const;

  std::string content_;
  std::size_t header_offset_ = 0;
  std::size_t entry_count_ = 0;
  bool damaged_ = false;
};

} // namespace cuda_pathfinder::core
