// The command line of the `cuda-pathfinder` program.
#pragma once

#include "diagnose/kernel_check.hpp"
#include "find/search_inputs.hpp"

namespace cuda_pathfinder::core {

enum class Command { find, doctor, check, list, toolkit, run, cache, lock };

struct CommandLine {
  std::optional<Command> command; ///< may be absent with --help, --version or --cmake-dir
  Strings operands;               ///< the arguments after the command that are not options
  Strings program;                ///< the arguments after `--`
  bool wants_help = false;
  bool wants_version = false;
  bool wants_cmake_directory = false;

  std::string format = "text"; ///< one that the command has
  bool load = false;
  std::chrono::milliseconds child_time_limit = default_child_time_limit;
  StatedMachine stated_machine;
  bool updates_lock_file = false;
  int gcc_to_lock = 0; ///< a major; 0 for none
  SearchInputs inputs;
};

/// The commands whose help lists an option. Every command accepts every option.
enum class OptionGroup {
  formats, ///< the commands that have several
  find_only,
  check_only,
  lock_only,
  cache,    ///< `find` and `run`
  search,   ///< `find`, `doctor`, `toolkit`, `run` and `lock`
  installs, ///< those but `lock`, which takes only fetched wheels
  machine,  ///< all of these, and `check`
  hidden,
};

struct Option {
  const char* name;
  const char* value_name; ///< null for a switch, which also takes `=ON` or `=OFF`
  OptionGroup group;
  const char* help;
  void (*store)(CommandLine& line, const std::string& value);
  void (*store_off)(CommandLine& line) = nullptr; ///< for a switch whose `=OFF` differs from leaving it out
};

const std::vector<Option>& all_options();
std::string command_name(Command command);
/// The names of the formats that a command has.
Strings format_names(Command command);

/// Throws UsageError.
CommandLine parse_command_line(const Strings& arguments);
/// The search that it asks for. The operands are the required components. Throws UsageError.
Request search_request(const CommandLine& line, const Machine& machine);

/// The text of `--help`, for one command or for the program as a whole. It is in help.cpp.
std::string help_text(std::optional<Command> command);

} // namespace cuda_pathfinder::core
