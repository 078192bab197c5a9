// Everything that a search may know about the machine, apart from its files. It is one value, so that a test can make
// one up. No other code reads the environment.
#pragma once

#include "base/text.hpp"

#include <array>
#include <chrono>
#include <functional>
#include <map>
#include <optional>

namespace cuda_pathfinder::core {

enum class Os { gnu_linux, windows };
enum class Arch { other, x86_64, aarch64, ppc64le };

/// What differs from one processor to the next.
struct Processor {
  Arch arch;
  std::string_view name;
  std::string_view other_names; ///< CMake's and the compilers', with spaces between them
  std::string_view multiarch;   ///< Debian's name for its directories
  std::string_view dynamic_linker;
  unsigned elf_machine;
  unsigned ld_cache_flags; ///< those of a 64-bit glibc library
};

/// In the order of Arch.
inline constexpr std::array<Processor, 4> processors{{
    {Arch::other, "other", "", "other-linux-gnu", "", 0, 0},
    {Arch::x86_64, "x86_64", "amd64 x64", "x86_64-linux-gnu", "/lib64/ld-linux-x86-64.so.2", 62, 0x0303},
    {Arch::aarch64, "aarch64", "arm64 sbsa", "aarch64-linux-gnu", "/lib/ld-linux-aarch64.so.1", 183, 0x0A03},
    {Arch::ppc64le, "ppc64le", "", "powerpc64le-linux-gnu", "/lib64/ld64.so.2", 21, 0x0503},
}};

constexpr const Processor& processor_of(Arch arch) { return processors.at(static_cast<std::size_t>(arch)); }

struct Platform {
  Os os = Os::gnu_linux;
  Arch arch = Arch::x86_64;

  /// From `<system>-<processor>` in CMake's or a compiler's spelling, such as `Linux-aarch64` or `Windows-AMD64`.
  static std::optional<Platform> parse(std::string_view text);
  [[nodiscard]] bool windows() const { return os == Os::windows; }
  /// Such as `x86_64`.
  [[nodiscard]] std::string processor() const { return std::string(processor_of(arch).name); }
  /// Such as `linux-x86_64`.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string multiarch() const { return std::string(processor_of(arch).multiarch); }
  bool operator==(const Platform& other) const { return os == other.os && arch == other.arch; }
  bool operator!=(const Platform& other) const { return !(*this == other); }
};

using Variables = std::map<std::string, std::string>;

/// How a child process failed.
struct ChildFailure {
  std::string what; ///< completes a sentence about the child, as in "crashed with signal 11"
  int status = 0;   ///< its exit status; 0 if it was not started, or was stopped
};

struct ChildResult {
  std::string output;                  ///< standard output and standard error together
  std::optional<ChildFailure> failure; ///< not set if the child exited with status 0
};

constexpr std::chrono::seconds default_child_time_limit{10};

/// Runs a program with exactly these environment variables, and stops it if it takes too long.
using ChildRunner = std::function<ChildResult(const Strings& command, const Variables& variables)>;

struct Machine {
  Variables variables; ///< the environment
  std::string working_directory;
  Platform host;
  Platform target;
  bool cross = false;      ///< the build's programs are not meant for this machine, even if the platform is the same
  std::string sysroot;     ///< the target's root directory; empty if that is this machine's
  Strings find_roots;      ///< CMAKE_FIND_ROOT_PATH
  bool only_roots = false; ///< a cross build may search only its roots, and what the user named
  ChildRunner run;         ///< empty if no child process may be started

  /// An environment variable's value; empty if it is not set.
  [[nodiscard]] std::string variable(const std::string& name) const;
  /// A path as the user wrote it, made absolute. An empty path stays empty.
  [[nodiscard]] std::string absolute(std::string_view path) const;
  [[nodiscard]] std::string path_variable(const std::string& name) const { return absolute(variable(name)); }
  /// The first of these that is set.
  [[nodiscard]] std::string first_path_variable(const Strings& names) const;
  /// The directories in a variable that is a list like PATH, or like a CMake list. Empty entries are dropped.
  [[nodiscard]] Strings path_list(const std::string& name) const;
  /// The first of these programs in the first directory of PATH that has any of them.
  [[nodiscard]] std::string program_on_path(const Strings& names) const;
};

/// The path that a file has when the program runs, which in a cross build lacks the sysroot.
std::string path_on_target(const Machine& machine, const std::string& path);

} // namespace cuda_pathfinder::core
