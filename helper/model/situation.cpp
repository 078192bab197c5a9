#include "model/situation.hpp"

namespace cuda_pathfinder::core {

std::string Driver::name() const {
  if (!version.known()) {
    return "the driver of CUDA " + cuda.text();
  }
  return "driver " + std::to_string(version.major_number()) +
         (cuda.known() && !may_be_newer ? " (CUDA " + cuda.text() + ")" : "");
}

} // namespace cuda_pathfinder::core
