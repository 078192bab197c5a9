// What the user should know about a result, short of a failure. The stages collect notes; report/ words them.
#pragma once

#include "base/machine.hpp"
#include "model/request.hpp"

namespace cuda_pathfinder::core {

namespace note {

struct UnreadableDirectory {
  std::string directory;
  Source source;
};
struct KeepingEnvironment {
  Environments previous;
};
struct FollowingEnvironment {
  Environments active;
  Environments previous;
};
struct PythonOfPreviousEnvironment {
  Environments active;
  std::string python;
};
struct MissingEnvironment {
  std::string prefix;
};

} // namespace note

struct Notes {
  Strings notices;  ///< worth one line
  Strings warnings; ///< the result may not be what the user expects
  Strings trace;    ///< every candidate and why it lost
  bool tracing = false;

  void notice(const std::string& text) { add_unique(notices, text); }
  void warn(const std::string& text) { add_unique(warnings, text); }

  static std::string names(const Environments& each) {
    return each.venv + (each.venv.empty() || each.conda.empty() ? "" : " and ") + each.conda;
  }
  void add(const note::UnreadableDirectory& n) {
    warn(n.directory + " (" + n.source.label() + ") cannot be read, and was not searched.");
  }
  void add(const note::KeepingEnvironment& n) {
    notice("No environment is active; keeping " + names(n.previous) + ". To forget it, configure with --fresh.");
  }
  void add(const note::FollowingEnvironment& n) {
    notice("Following the active environment " + names(n.active) + "; the last configure used " + names(n.previous) +
           ".");
  }
  void add(const note::PythonOfPreviousEnvironment& n) {
    warn("The active environment is " + names(n.active) + ", but Python_EXECUTABLE is still " + n.python +
         ", whose wheels come first. To follow the environment, configure with --fresh.");
  }
  void add(const note::MissingEnvironment& n) {
    warn("The environment " + n.prefix + " does not exist, so nothing was found in it.");
  }
};

} // namespace cuda_pathfinder::core
