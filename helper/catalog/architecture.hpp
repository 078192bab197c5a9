// GPU architectures, and the lists in which CMake and PyTorch name them.
#pragma once

#include "base/text.hpp"

#include <optional>

namespace cuda_pathfinder::core {

struct Architecture {
  enum class Reach {
    later_gpus, ///< as in `90`
    family,     ///< as in `100f`: only GPUs of the same major
    this_gpu,   ///< as in `90a`
  };

  int number = 0; ///< 86 for compute capability 8.6
  Reach reach = Reach::later_gpus;

  /// From `86`, `8.6`, `sm_86`, `compute_90a` and the like.
  static std::optional<Architecture> parse(std::string_view text);
  /// Such as `90a`.
  [[nodiscard]] std::string text() const;
  bool operator==(const Architecture& other) const { return number == other.number && reach == other.reach; }
};

using Architectures = std::vector<Architecture>;

/// What a build is asked to make for one architecture.
struct WantedCode {
  Architecture architecture;
  bool has_machine_code = true;
  bool has_ptx = true;
};

/// From a value of CMAKE_CUDA_ARCHITECTURES. Words such as `native` and `all` name none.
std::vector<WantedCode> parse_cmake_architectures(std::string_view text);
/// From a value of TORCH_CUDA_ARCH_LIST.
std::vector<WantedCode> parse_torch_architectures(std::string_view text);

Architectures architectures_in(const std::vector<WantedCode>& list);
/// Those of GPUs, which have no suffix.
Architectures architectures_numbered(const std::vector<int>& numbers);
std::vector<int> architecture_numbers(const Architectures& architectures);
/// As in "architecture 70" or "architectures 70, 90a".
std::string describe_architectures(const Architectures& architectures);

/// Those in a compiler's options, such as `--generate-code=arch=compute_80,code=[sm_80]`.
Architectures architectures_in_options(const Strings& options);

} // namespace cuda_pathfinder::core
