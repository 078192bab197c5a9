// glibc's /etc/ld.so.cache. At most 16 MiB are read; a damaged cache is an empty one, as it is to glibc.
#pragma once

#include "base/machine.hpp"

#include <cstdint>

namespace cuda_pathfinder::core {

class LdCache {
public:
  static constexpr std::size_t size_limit = 16U << 20U;

  struct Entry {
    std::string path;
    bool needs_capability; ///< it lies in a subdirectory that only some processors search
  };

  explicit LdCache(std::string content);
  [[nodiscard]] bool damaged() const { return damaged_; }
  /// The entries for a SONAME, in the cache's order.
  [[nodiscard]] std::vector<Entry> find(const std::string& name, Arch arch) const;
  /// The SONAMEs in the cache that start with `prefix`.
  [[nodiscard]] Strings names_starting_with(const std::string& prefix) const;
  [[nodiscard]] bool empty() const { return count_ == 0; }

private:
  [[nodiscard]] std::uint32_t word(std::size_t offset) const;

  std::string content_;
  std::size_t start_ = 0;
  std::size_t count_ = 0;
  bool damaged_ = false;
};

} // namespace cuda_pathfinder::core
