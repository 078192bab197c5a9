// What the build check remembers about an object file or a library, for the links that will use it.
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

/// One of NVIDIA's header sets, from which a compiler has read a file.
struct HeaderRead {
  std::string component;
  std::string main_header;
  std::string file;        ///< the first file of the set that was read
  std::string target{};    ///< the CMake target that was being compiled
  bool only_warns = false; ///< that target's check is set to WARN
  /// It was compiled into a shared library that calls NVIDIA's, so it counts even if the program does not call that.
  bool is_in_shared_library = false;
};

struct BuildRecord {
  static constexpr std::size_t size_limit = 16U << 20U;

  bool uses_our_targets = false;
  bool is_pinned = false;
  Strings linked_components;
  std::vector<HeaderRead> headers;
  Strings pinned_libraries{};      ///< the shared library targets in it or behind it that name this machine's paths
  std::string unfinished_target{}; ///< set while an object of this target is being compiled, and has not been judged

  /// `<component> <target>` for each static copy, in it or behind it, of a library that a process can have only once.
  Strings static_copies{};

  /// `<release> <file>` for each input that was compiled with another release than the selected one. It is not stored.
  Strings stale_inputs{};

  static BuildRecord parse(std::string_view text);
  /// One line for each item: a keyword, then its values, separated by tabs. Empty if there is nothing to remember.
  [[nodiscard]] std::string text() const;
  /// Adds what is known about one of the file's inputs. It leaves out the headers of targets that are no longer
  /// checked, since those may have been compiled again since.
  void merge(const BuildRecord& input, const Strings& unchecked_targets);
};

} // namespace cuda_pathfinder::core
