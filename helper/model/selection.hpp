// What a build has chosen so far. It holds later `find_package` calls to the first, tells `check` what to expect,
// and is compiled into the run-time loader. As text it is at most 1 MiB of lines with fields parted by tabs.
#pragma once

#include "base/text.hpp"
#include "base/version.hpp"

namespace cuda_pathfinder::core {

struct Selection {
  static constexpr std::size_t size_limit = 1U << 20U;

  struct File {
    std::string component;
    std::string label;
    std::string path;
    Strings roots; ///< of its install
  };

  Version cuda;
  Strings requested{}; ///< the components that have targets
  std::vector<File> files{};
  std::vector<File> headers{}; ///< those that another install supplied
  Strings companions{};
  Strings earlier_run_path{};
  bool pinned = true;
  bool allows_mismatch = false;

  static Selection parse(std::string_view text);
  [[nodiscard]] std::string text() const;
  [[nodiscard]] const File* file_of(std::string_view component) const;
};

} // namespace cuda_pathfinder::core
