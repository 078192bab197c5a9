// What the search has to say. It collects; the caller prints.
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

struct Notes {
  Strings notices;  ///< worth one line
  Strings warnings; ///< the result may not be what the user expects
  Strings trace;    ///< every candidate and why it lost
  bool tracing = false;

  void notice(const std::string& text) { add_unique(notices, text); }
  void warn(const std::string& text) { add_unique(warnings, text); }
};

} // namespace cuda_pathfinder::core
