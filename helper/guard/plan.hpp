// Decides what a file's guard is to watch.
//
// The guard is one C file, which the project's compiler builds. It needs only glibc, and calls none of NVIDIA's
// functions. It knows a linked file by a hash of its first 2 kB, and another copy by its record, its real name or its
// toolkit's headers. It sees the file's own dlopen through --wrap=dlopen; a wrapper of the project's is called first.
// If the dynamic linker would not find a companion beside its library, the guard loads the right one first.
//
// It exports nothing, except that GNU ld makes a program export __wrap_dlopen if that is linked with -rdynamic and a
// shared library of the project's, or with a sanitized one.
#pragma once

#include "find/inventory.hpp"
#include "guard/table.hpp"

namespace cuda_pathfinder::core {

/// A library that a file may open, although it has not read its header.
struct OpenedByName {
  const Component* component = nullptr;
  std::string file;
  bool is_named_in_full = false; ///< if not, the code may be written for another major
};

struct GuardRequest {
  /// NVIDIA's libraries, shared or static, that the link has, or that its own shared libraries need.
  Artifacts linked;
  /// The main headers of the sets that its sources have read. The project may open their libraries itself.
  Artifacts headers;
  std::vector<OpenedByName> opened;
  bool names_paths = true; ///< the file stays on this machine
  bool is_in_wheel = false;
  bool only_warns = false;
};

/// Every library counts as loaded at the start, since only the linked file tells which are.
GuardTable plan_guard(Inventory& inventory, const GuardRequest& request);

/// What the guard compares, to know a file for the one that it was linked with.
std::string guard_fingerprint(const std::string& file);

/// The source of the guard, in C: the files of guard/code as one.
std::string_view guard_code();

/// Whether a set of headers has the functions of a library. NPP's libraries all share one.
bool declares(const Component& header_set, const Component& library);

} // namespace cuda_pathfinder::core
