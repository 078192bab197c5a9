// The wrappers: scripts that come first on PATH under the names of the build's tools, and hand each call to us.
//
// nvcc has none, since projects find the toolkit from where it lies. It runs the host compiler for each source and
// link, and that has one. Those of the assembler and the linker serve a compiler that is started by its full path.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

enum class ToolKind { other, compiler, preprocessor, assembler, linker, sccache, cmake };

/// The linkers that get a wrapper.
Strings linker_names();

/// By the program's name. A compiler for another platform is of no concern to us.
ToolKind kind_of_tool(const std::string& program, const Platform& target);

/// The programs on PATH that get a wrapper, by their names.
Variables tools_on_path(const Machine& machine);

/// `cuda-pathfinder wrap <script> <argument>...`
constexpr std::string_view wrap_command_name = "wrap";

struct Wrapper {
  std::string settings_file;
  std::string program;

  /// It differs with the program's file too, since a compiler cache takes the script for the compiler.
  [[nodiscard]] std::string script(const std::string& helper) const;
  /// Throws UsageError.
  static Wrapper read(const std::string& script_file);
};

} // namespace cuda_pathfinder::core
