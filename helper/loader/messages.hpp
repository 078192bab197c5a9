// The loader's words.
#pragma once

#include "loader/found_file.hpp"

namespace cuda_pathfinder::run_time {

/// A component that was not found.
struct Absence {
  const ComponentRow* missing;
  const FoundFile* user;     ///< the library that needs it; null if it was asked for itself
  std::string root_variable; ///< set if this limited the search
  Strings unused;            ///< the files that were passed over, each with the reason
  std::string root{};        ///< the value of that variable
  Version cuda{};            ///< the major, or the release that the environment has of it
  bool is_for_conda = false; ///< that environment is conda's
};

/// Empty if the file can be used in a process of this platform and CUDA major.
std::string why_not_usable(const FoundFile& file, FileKind file_kind, const Platform& platform, int cuda_major);

std::string why_too_old(const FoundFile& library);
/// For a library that has been loaded with these companions.
Strings warnings_about_version(const FoundFile& library, const Strings& companions);
std::string loaded_too_old_message(const FoundFile& library);
std::string unknown_component_message(std::string_view name);
std::string not_found_message(const Absence& absence);
std::string missing_companion_message(const FoundFile& library, const NamePattern& companion);
std::string wrong_major_message(const ComponentRow& wanted, const FoundFile& loaded, int cuda_major);
/// For a module in a wheel: says if a library is not the Python's own, or may meet one of
/// `other_release`, which that Python has of another major. Otherwise it is empty.
std::string warning_for_module(const FoundFile& library, const Version& other_release);

} // namespace cuda_pathfinder::run_time
