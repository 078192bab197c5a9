#include "catalog/release_rules.hpp"

namespace cuda_pathfinder::core {

const std::vector<ReleaseRule>& release_rules() {
  // It is never destroyed, since a program may call the run-time loader while it exits.
  static const auto* const rules = new std::vector<ReleaseRule>{
      {"nvrtc", "nvjitlink", "PTX and LTO code"},
      {"nvcc", "nvjitlink", "PTX and LTO code"},
      {"nvvm", "nvcc", "PTX"},
      // This package also has cicc, the part of NVVM that nvcc runs.
      {"libdevice", "nvcc", "PTX"},
  };
  return *rules;
}

} // namespace cuda_pathfinder::core
