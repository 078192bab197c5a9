#include "model/failure.hpp"

namespace cuda_pathfinder::core {

const char* Failure::code() const {
  const char* result = nullptr;
  reason.visit([&](const auto& kind) { result = kind.code; });
  return result;
}

bool Failure::is_absence() const {
  return chain.empty() &&
         (reason.is<failure::NotShipped>() || reason.is<failure::NotFound>() || reason.is<failure::NotSearched>() ||
          reason.is<failure::RootIsNotADirectory>() || reason.is<failure::NoDriver>());
}

} // namespace cuda_pathfinder::core
