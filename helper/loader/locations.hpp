// The installs that the loader looks into, and where each keeps a package's files.
#pragma once

#include "loader/table.hpp"

namespace cuda_pathfinder::run_time {

struct Location {
  enum class Kind { wheels, conda, toolkit, dynamic_linker, include_directory };

  Kind kind;
  std::string root;
  SourceKind source;
  const char* only_file = nullptr; ///< set if only this one file is meant
};

using Locations = std::vector<Location>;

bool holds_wheels(const std::string& directory);
/// Adds the installs that a directory stands for. It may be a root, a venv, or a directory such as `lib` in one.
void add_locations_at(Locations& locations, const Machine& machine, const std::string& directory, SourceKind source);
/// The install that a file is part of.
Location location_of(const Machine& machine, const std::string& file);
/// The existing directories that may hold a package's files for one CUDA major, best first and with links resolved.
Strings directories_in(const Machine& machine, const Location& location, const PackageRow& package, FileKind file_kind,
                       int cuda_major);
/// The files that the dynamic linker would consider for a name, best first.
Strings files_of_dynamic_linker(const Machine& machine, const NamePattern& name);

} // namespace cuda_pathfinder::run_time
