#include "platform/signal_relay.hpp"

#include "base/files.hpp"

#ifndef _WIN32
#include <csignal>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace cuda_pathfinder::core {

#ifdef _WIN32

SignalRelay::SignalRelay() = default;
SignalRelay::~SignalRelay() = default;
bool SignalRelay::has_signal() { return false; }
void SignalRelay::wait_for(int /*build_tool*/, const std::function<void()>& wait) { wait(); }

#else

namespace {

volatile std::sig_atomic_t relayed_signal = 0;
volatile std::sig_atomic_t running_build_tool = 0;

void relay_signal(int number) {
  relayed_signal = number;
  if (running_build_tool != 0) {
    kill(running_build_tool, number);
  }
}

/// A signal that is ignored, as under nohup, stays so.
void handle_ending_signals(void (*handler)(int)) {
  for (const int number : {SIGTERM, SIGINT, SIGHUP, SIGQUIT}) {
    if (std::signal(number, handler) == SIG_IGN) {
      static_cast<void>(std::signal(number, SIG_IGN));
    }
  }
}

} // namespace

SignalRelay::SignalRelay() {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  handle_ending_signals(relay_signal);
}

SignalRelay::~SignalRelay() {
  prctl(PR_SET_CHILD_SUBREAPER, 0);
  handle_ending_signals(SIG_DFL);
  if (relayed_signal != 0) {
    static_cast<void>(std::raise(relayed_signal));
  }
}

bool SignalRelay::has_signal() { return relayed_signal != 0; }

void SignalRelay::wait_for(int build_tool, const std::function<void()>& wait) {
  running_build_tool = build_tool;
  if (relayed_signal != 0) {
    relay_signal(relayed_signal);
  }
  wait();
  running_build_tool = 0;
  // The orphans of a shell or a compiler driver are now our children. A daemon has left our process group, and lives
  // on.
  for (bool has_orphans = relayed_signal != 0; has_orphans; has_orphans = waitpid(0, nullptr, 0) > 0) {
    for (const std::string& name : list_directory("/proc")) {
      const auto process = static_cast<pid_t>(std::strtol(name.c_str(), nullptr, 10));
      if (process > 0 && getpgid(process) == getpgrp() && waitpid(process, nullptr, WNOHANG) == 0) {
        kill(process, SIGTERM);
      }
    }
  }
}

#endif

} // namespace cuda_pathfinder::core
