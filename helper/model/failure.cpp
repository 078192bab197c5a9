#include "model/failure.hpp"

namespace cuda_pathfinder::core {

const char* Failure::code() const {
  return std::visit([](const auto& kind) { return kind.code; }, reason);
}

bool Failure::is_absence() const {
  return chain.empty() &&
         (std::holds_alternative<failure::NotShipped>(reason) || std::holds_alternative<failure::NotFound>(reason) ||
          std::holds_alternative<failure::RootIsNotADirectory>(reason) ||
          std::holds_alternative<failure::NoDriver>(reason));
}

} // namespace cuda_pathfinder::core
