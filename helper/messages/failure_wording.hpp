// The sentences for each kind of failure. failure_message.cpp puts them together into a message.
#pragma once

#include "model/failure.hpp"

namespace cuda_pathfinder::core {

struct FailureWording {
  Strings sentences; ///< what is wrong; each goes on a line of its own
  Strings advice{};  ///< what to do apart from installing packages; each is an alternative to the others
};

FailureWording word_failure(const Failure& failure, const Platform& target);

} // namespace cuda_pathfinder::core
