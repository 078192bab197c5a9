// The command `lock`, which writes a lock file, adds to it or updates it.
#pragma once

#include "base/machine.hpp"
#include "model/request.hpp"

#include <stdexcept>

namespace cuda_pathfinder::core {

struct LockChange {
  bool updates = false;
  bool adds_platform = false; ///< the user has named the target
  int gcc = 0;                ///< the major of a GCC to add; 0 for none
};

/// `what()` is the whole message. The file is as it was.
struct LockNotWritten : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Returns the text that says what has changed. With --locked it only checks the file. Throws LockNotWritten.
std::string change_lock_file(const LockChange& change, const Request& request, const Machine& machine);

} // namespace cuda_pathfinder::core
