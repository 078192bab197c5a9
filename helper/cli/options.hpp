// The command line, turned into a request and a machine.
#pragma once

#include "base/machine.hpp"
#include "model/request.hpp"

#include <stdexcept>

namespace cuda_pathfinder::core {

/// Wrong usage: exit status 2.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Invocation {
  std::string command;
  Strings operands;
  Strings optional;
  std::string format = "text";
  std::string base_directory;
  bool load = false;
  bool recheck = false; ///< ask for what earlier calls found, and nothing else
  std::chrono::milliseconds time_limit{10000};
  Machine machine;
  Request request;
};

/// Throws UsageError.
Invocation parse_arguments(const Strings& arguments, Machine machine);
std::string help_text();

} // namespace cuda_pathfinder::core
