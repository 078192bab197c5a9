// What a CUDA release must suit, apart from the project's own range: the GPUs, the driver and the host compiler.
#pragma once

#include "base/version.hpp"
#include "catalog/architecture.hpp"

namespace cuda_pathfinder::core {

/// What the user has said about compiling CUDA sources. Paths are absolute.
struct CompileSettings {
  Architectures architectures;
  std::string architectures_variable; ///< the one that names them
  std::string host_compiler;          ///< the one that the user has named for nvcc
  bool is_host_in_flags = false;      ///< it is named with -ccbin, which wins over each variable
  std::string cxx_compiler;           ///< the project's, or the one that it will get
  Strings flags;                      ///< the user's for CUDA sources, one argument each
};

struct HostCompiler {
  std::string path;
  bool is_clang = false;
  Version version{};       ///< unknown if it is missing, or is neither GCC nor Clang
  Version glibc{};         ///< that of the headers which it reads
  int libstdcxx_major = 0; ///< 0 for another C++ library

  /// As in "GCC 16.2".
  [[nodiscard]] std::string name() const { return (is_clang ? "Clang " : "GCC ") + version.release().text(); }
};

struct Driver {
  Version version;           ///< such as 580.65.06; unknown if its file's name does not tell
  Version cuda;              ///< the newest release whose PTX it reads; unknown if there is no driver
  bool may_be_newer = false; ///< `cuda` is only a lower bound, since the driver is newer than our table

  /// As in "driver 580 (CUDA 13.0)".
  [[nodiscard]] std::string name() const;
};

struct Situation {
  Architectures architectures;
  std::string architectures_origin;         ///< a variable's name, or "this machine's GPU"
  std::vector<HostCompiler> host_compilers; ///< nvcc must accept one of these; empty if it is not needed
  Driver driver;
  bool can_fetch_host = false; ///< a release that accepts none of them can be given another
  /// Those that lack the wheel of a requested component, which a later minor has.
  std::vector<Version> incomplete_releases{};
  Version earlier_release{}; ///< the one that was fetched for this build directory
};

struct ReleaseChoice {
  Version release;         ///< only a major if any of its minors would do; unknown if any release would
  Version newest;          ///< the newest known release that suits
  Version oldest;          ///< the oldest of that major that suits as well
  std::string reason{};    ///< a sentence that says what ruled out newer ones; empty if nothing did
  bool suits_build = true; ///< it has the architectures, and accepts the host compiler

  /// No nvcc can be fetched for CUDA 11.
  [[nodiscard]] bool has_compiler_to_fetch() const { return newest.major_number() >= 12; }
};

} // namespace cuda_pathfinder::core
