// The command line of a compiler or a linker, with its response files read. Both judging and editing use this view.
#pragma once

#include "build_check/build_settings.hpp"
#include "model/compiler_flags.hpp"

namespace cuda_pathfinder::core {

class BuildCommand {
public:
  BuildCommand(const Strings& given, const BuildSettings& settings);

  [[nodiscard]] bool has_flag(Flag::Meaning meaning) const { return !values_of(flags, meaning).empty(); }
  /// Whether it is a command that we understand, and that makes `file`. CMake puts the launcher before others too.
  [[nodiscard]] bool makes(const std::string& file) const;
  /// Whether its program is known to take `-Wl,` as GCC does.
  [[nodiscard]] bool takes_linker_flags() const;
  [[nodiscard]] bool runs_nvcc() const;
  /// Whether the compiler or the linker reads standard input or a pipe, so that it cannot be run twice.
  [[nodiscard]] bool reads_stream() const;

  /// The absolute paths of a linker's inputs, with each `-l` looked up as the linker does it.
  [[nodiscard]] Strings link_inputs() const;
  /// The directories that the linker searches for `-l`, in order.
  [[nodiscard]] Strings library_directories() const;

  /// The command with other `words`, of which the empty ones are left out. A response file stays unless it has changed.
  [[nodiscard]] Strings with_words(const Strings& new_words) const;

  Strings words;
  std::vector<Flag> flags;
  bool is_complete = true; ///< false if its response files nest too deeply, or are too large
  std::string compiler;    ///< the first word that is one of the build's compilers, if any

private:
  /// Some of the given arguments, and where their words end.
  struct Part {
    Strings given;
    std::size_t end;
  };

  std::size_t expand(const Strings& arguments, std::size_t index, int depth);

  const BuildSettings& settings_;
  std::vector<Part> parts_;
  std::size_t bytes_left_ = 16U << 20U;
};

/// What a linker prints with `--trace` twice. Only that shows the libraries that a wrapper or a linker script has
/// added.
struct LinkerTrace {
  LinkerTrace(std::string_view output, const Machine& machine);

  Strings archives; ///< those of which it has taken a member
  std::string other_output;
};

/// `command` with `arguments` ahead of all that it passes to the linker, and behind the compiler, which may
/// follow the arguments of a launcher.
Strings with_first_link_arguments(Strings command, const std::string& compiler, const Strings& arguments);

} // namespace cuda_pathfinder::core
