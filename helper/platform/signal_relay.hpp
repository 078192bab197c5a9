#pragma once

#include <functional>

namespace cuda_pathfinder::core {

/// While this exists, SIGTERM, SIGINT, SIGHUP and SIGQUIT go to the build tool and to all that it has started, and
/// run_build_tool waits for those to end. The signal then ends this process when the relay is destroyed. On Windows,
/// where the console signals all of its processes, it does nothing.
class SignalRelay {
public:
  SignalRelay();
  SignalRelay(const SignalRelay&) = delete;
  SignalRelay& operator=(const SignalRelay&) = delete;
  ~SignalRelay();

  [[nodiscard]] static bool has_signal();
  /// `wait` returns when the process `build_tool` has ended. Until then, that process gets the signals.
  static void wait_for(int build_tool, const std::function<void()>& wait);
};

} // namespace cuda_pathfinder::core
