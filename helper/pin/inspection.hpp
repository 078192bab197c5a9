// `check`: which of NVIDIA's files a built program or library would load, and whether they belong together.
// The program is never run.
#pragma once

#include "base/paths.hpp"
#include "dynamic_linker/process_image.hpp"
#include "find/inventory.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

struct Inspection {
  struct Library {
    std::string name;      ///< the name by which it is asked for
    LibraryMatch match;    ///< has no file if none is found
    std::string requester; ///< the file name of what asks for it
    bool opened_later = false;
    const Artifact* artifact = nullptr; ///< null for a companion that is not a component, such as a part of cuDNN
  };

  std::string binary;
  std::vector<Library> libraries;
  std::vector<Failure> failures;

  /// The failures under the binary's file name.
  [[nodiscard]] std::vector<NamedFailure> named_failures() const { return under_one_name(name_of(binary), failures); }
};

/// What a program adds to the search for a library that one of its libraries opens.
Requester requester_of(DynamicLinkerModel& dynamic_linker, const std::string& program);

/// The first step of a check. Makes the file's platform the target of `machine`, and returns the path under which to
/// check the file. Throws UsageError if it is not a program or a shared library.
std::string prepare_to_check(const std::string& path, Machine& machine);
/// `selection` has the files that the build selected. It is empty if the binary is checked on its own.
Inspection check_binary(Inventory& inventory, const std::string& binary, const Selection& selection);
/// The same without a selection, and from files alone: it saves the time that asking glibc takes.
Inspection predict_loading(Inventory& inventory, const std::string& binary, const HostProcess& host = {});

} // namespace cuda_pathfinder::core
