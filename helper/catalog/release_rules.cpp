#include "catalog/release_rules.hpp"

namespace cuda_pathfinder::core {

const std::vector<ReleaseRule>& release_rules() {
  static const std::vector<ReleaseRule> rules{
      {"nvrtc", "nvjitlink", "PTX and LTO code"},
      {"nvcc", "nvjitlink", "PTX and LTO code"},
      {"nvvm", "nvcc", "PTX"},
      // This package also has cicc, the part of NVVM that nvcc runs.
      {"libdevice", "nvcc", "PTX"},
  };
  return rules;
}

} // namespace cuda_pathfinder::core
