// The guard's table: which of NVIDIA's libraries a file was linked with, and how to tell the release of another copy.
//
// It is stored in the file, so `check` must be able to read that of every release. It is a series of texts that each
// end in a null byte, in the order of the members here. Lists are separated by spaces. guard/code/table.h reads it too.
#pragma once

#include "binary/binary.hpp"

namespace cuda_pathfinder::core {

struct GuardedCompanion {
  std::string name;
  /// The name goes on with the CUDA release of the library that opens it. This is the flag `r`, after the flag `c`.
  bool is_named_after_release = false;
  std::string fingerprint{};
};

struct GuardedLibrary {
  std::string soname;
  // The flags.
  bool is_numbered_like_cuda = false;   ///< `n`
  bool has_soname_of_any_major = false; ///< `m`: it belongs to a CUDA major, which its name does not tell
  bool is_expected_in_wheel = false;    ///< `w`
  bool allows_other_majors = false;     ///< `a`: dlopen may ask for another major's name
  std::string fingerprint{};            ///< a hash of the start of the linked file
  Version version{};                    ///< of the linked file
  Version oldest{};                     ///< unknown if any will do
  std::string package{};                ///< its name in conda
  std::string path{};        ///< of the linked file; empty if the file must name no path of the build machine
  Strings needs{};           ///< the SONAMEs to open, in order; its own is the last
  Strings rivals{};          ///< the SONAMEs that the process must not have too
  Strings wheels{};          ///< three words for each: the CUDA major as `13.0`, the directory, the record
  Strings header{};          ///< the header that states its version, and the macros of major and minor
  std::string requirement{}; ///< for pip
  std::vector<GuardedCompanion> companions{}; ///< in the order of opening, each as a row of its own
};

struct GuardTable {
  bool only_warns = false;  ///< stored as `WARN` or `ERROR`
  bool is_in_wheel = false; ///< stored as `wheel`, or as nothing
  Version cuda;
  Strings at_start;                      ///< the SONAMEs of the libraries that are loaded with the file
  std::vector<GuardedLibrary> libraries; ///< those of one package are together

  /// It is empty if the file has no guard.
  static FilePart place_in(const std::string& file);
  /// It has no libraries if the file has no guard.
  static GuardTable read(const std::string& file);
  static GuardTable parse(std::string_view bytes);
  [[nodiscard]] std::string bytes() const;
  /// Null if there is none.
  [[nodiscard]] const GuardedLibrary* library_named(const std::string& soname) const;
};

} // namespace cuda_pathfinder::core
