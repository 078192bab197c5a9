// What the user should know about a result, short of a failure. messages/note_message.hpp has the search's notes.
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

/// Each text is one line. They are in the order in which they arose, and without repeats.
struct Notes {
  Strings warnings;             ///< the result may not be what the user expects
  Strings notices;              ///< merely worth knowing
  std::string allowed_mismatch; ///< the first warning that would be a failure without CudaPathfinder_ALLOW_MISMATCH

  /// Whether to fill `trace`. The search then goes on after a winner, to show the candidates that come later.
  bool tracing = false;
  Strings trace; ///< what became of each candidate, for CUDA_PATHFINDER_LOG_LEVEL=DEBUG

  void warn(const std::string& text) { add_unique(warnings, text); }
  void mention(const std::string& text) { add_unique(notices, text); }
};

} // namespace cuda_pathfinder::core
