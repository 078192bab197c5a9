// From a component to the names of its files, and back.
#pragma once

#include "base/machine.hpp"
#include "catalog/catalog.hpp"

namespace cuda_pathfinder::core {

/// The names that a component's main file may have in the CUDA majors that we know, most preferred first.
/// Empty if the platform has no such file.
std::vector<NamePattern> file_names(const Component& component, const Platform& platform);
/// The same, and those of `existing` that are the library's SONAME in a newer major. A DLL's pattern fits any major.
std::vector<NamePattern> library_names(const Component& component, const Platform& platform, const Strings& existing);

/// The name that the main file has in a CUDA release, as far as that is known. Not set if there is no such file.
std::optional<NamePattern> expected_file_name(const Component& component, const Platform& platform,
                                              const Version& cuda);
/// The files that a library opens while it runs, with the numbers of its CUDA release filled in.
std::vector<CompanionName> companion_names(const Component& component, const Platform& platform, const Version& cuda);

/// The name that `-l` looks for, such as `libcudart.so`.
std::string unversioned_name(const Component& component);
std::string unversioned_name(const std::string& soname);
/// The start of every versioned SONAME of a library, such as `libcudart.so.`.
std::string soname_prefix(const Component& component);
/// Whether `name` is a SONAME of the library with a higher number than it has in any CUDA major that we know.
bool is_newer_soname(const Component& component, std::string_view name);
/// Whether the library's SONAME has a number of its own, which a new CUDA major need not change.
bool has_own_soname_number(const Component& component);

/// The library that has this file name; null if it is not in the catalog.
const Component* library_with_file_name(std::string_view file_name, const Platform& platform);
/// The CUDA major that a library's file name tells. Unknown if several majors use the name.
Version major_in_file_name(const Component& component, std::string_view file_name);
/// Whether later releases of the same major give the library another file name, as with libnvrtc-builtins.so.13.0.
bool is_name_of_one_release(const Component& component, std::string_view file_name);

} // namespace cuda_pathfinder::core
