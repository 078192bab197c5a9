// Learns which headers a compiler reads in a build that does not ask it to, if possible without changing its command.
#pragma once

#include "base/scratch_directory.hpp"
#include "build_check/build_command.hpp"
#include "build_check/step_run.hpp"

namespace cuda_pathfinder::core {

/// The sources of C, C++ or CUDA that a command compiles. Standard input is `-`.
Strings sources_of(const BuildCommand& command);

/// Whether a source is standard input or a pipe.
bool compiles_stream(const BuildCommand& command);

bool precompiles_headers(const BuildCommand& command);

/// The precompiled headers that it may use.
Strings precompiled_headers_for(const BuildCommand& command, const Machine& machine);

/// By the `#include` lines of this file alone.
bool includes_nvidias_header(const std::string& file);

/// Whether one of its include directories has the runtime's headers.
bool names_cuda_headers(const BuildCommand& command);

/// The files that a compiler with `-c`, `-S` or `-E` writes.
Strings outputs_of_compile(const BuildCommand& command);

/// The files in the line markers of a source that has been preprocessed.
Strings files_in_line_markers(std::string_view text);

/// Has the compiler list the headers, without compiling. Not set if it fails.
std::optional<Strings> ask_for_headers(const BuildCommand& command, const ToolRunner& runner);

/// While this exists, the environment has GCC and Clang list their headers.
class HeaderWatch {
public:
  /// The arguments must outlive this object.
  HeaderWatch(const BuildCommand& command, const Machine& machine);
  HeaderWatch(const HeaderWatch&) = delete;
  HeaderWatch& operator=(const HeaderWatch&) = delete;
  ~HeaderWatch();

  /// To add to the command. A compiler cache needs some.
  [[nodiscard]] const Strings& options() const { return options_; }
  /// After the command has run. If its own list may lack a header of NVIDIA's, the compiler is asked. Not set if that
  /// fails too.
  [[nodiscard]] std::optional<Strings> headers(const ToolRunner& runner) const;

private:
  const BuildCommand& command_;
  const Machine& machine_;
  const Strings sources_ = sources_of(command_);
  std::optional<ScratchDirectory> scratch_; ///< set if the command has no list of its own
  std::string dependency_file_;
  std::string list_of_clang_;
  std::string stamp_before_;
  Strings variables_;
  Strings options_;
};

} // namespace cuda_pathfinder::core
