// Puts failures together into a message.
//
// A message says what was wanted, what was found and why it was not used, and then how to mend it:
//
//   cupti: CUPTI 12.8 from site-packages needs the header crt/host_defines.h, which is not installed.
//     Not used: /usr/local/cuda-13.0/include (CUDA 13.0).
//     Fix: pip install "nvidia-cuda-nvcc-cu12==12.8.*"
//
// Each line fits into 100 columns, apart from paths and commands, which are never broken.
#pragma once

#include "messages/layout.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// The lines of one message about several failures. It has one command for each install that lacks something.
Strings failure_message(const std::vector<NamedFailure>& failures, const Platform& target,
                        PathWidth path_width = PathWidth::ignored);

/// What is wrong and its fix, on one line.
std::string failure_summary_with_fix(const Failure& failure, const Platform& target);

} // namespace cuda_pathfinder::core
