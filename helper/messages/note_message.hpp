// The words for notes and for the trace. Each is one line.
#pragma once

#include "model/notes.hpp"

namespace cuda_pathfinder::core {

/// In the order in which they arose, and without repeats.
struct NoteMessages {
  Strings warnings; ///< the result may not be what the user expects
  Strings notices;  ///< merely worth knowing
};

NoteMessages note_messages(const Notes& notes);
/// One line for each candidate, which says whether it won and why not.
Strings trace_messages(const Notes& notes);

} // namespace cuda_pathfinder::core
