// Decides which C++ compiler nvcc gets for the host's part of each source.
#pragma once

#include "compiler/setup.hpp"

namespace cuda_pathfinder::core {

/// The limit that NVIDIA's crt/host_config.h states when it refuses a compiler.
struct HostLimit {
  bool is_for_clang = false;
  int newest_major = 0;
};
/// Not set if the output of a compile has no such refusal.
std::optional<HostLimit> host_limit_in(std::string_view output);

struct HostCandidate {
  HostCompiler compiler;
  std::optional<HostLimit> refusal{};

  [[nodiscard]] bool works() const { return compiler.version.known() && !refusal; }
};

/// Lets the headers of nvcc judge a compiler.
HostCandidate try_host_compiler(Inventory& inventory, const CompilerSetup& setup, const std::string& path);

struct HostChoice {
  HostCandidate host;      ///< the one that nvcc is to run; if it does not work, none does
  bool is_changed = false; ///< it is not the one that nvcc would take by itself
  std::string note{};      ///< says why, if it is changed
  /// Its libstdc++ is older than the project's, and must not come first in a link.
  bool has_older_library = false;
};

/// `first` is the compiler that the user has named, or else nvcc's default. The project's takes the place of the
/// default if nvcc accepts it, and the default does not work or has other libraries.
HostChoice choose_host_compiler(const HostCandidate& first, bool is_named, const HostCandidate& projects);

/// The same for this machine. Not set if that is not ours to judge: the user has switched off nvcc's own check, or the
/// toolkit brings its own compiler.
std::optional<HostChoice> host_for(Inventory& inventory, const CompilerSetup& setup);

/// A script that compiles with `gcc` against the system headers of the project's compiler, and links with the latter.
std::string host_compiler_script(const Machine& machine, const std::string& gcc, const std::string& projects);

} // namespace cuda_pathfinder::core
