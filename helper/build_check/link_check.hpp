// The build check of one link command: do the libraries that the new file uses belong to the selection, to each other,
// and to the headers that its objects were compiled with?
//
// -l is looked up as the linker does it: in the -L and -B directories, the compiler's own, and then the linker's. The
// linker's --trace shows what a script or a wrapper has added. With CudaPathfinder_RPATH=NONE, and on Windows, the
// files on the link line are judged, and not those that would be loaded.
#pragma once

#include "build_check/build_record.hpp"
#include "find/inventory.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

struct LinkFindings {
  std::vector<Failure> failures;
  /// What is wrong with the headers of a target whose own check is set to WARN.
  std::vector<Failure> warnings;
  /// The selected files that would be certain to be loaded only if DT_NEEDED named their full paths.
  Strings unpinned_files;
};

/// The shared or static library that has a file's name; null if it is none of NVIDIA's.
const Component* linked_component_of(const std::string& file, const Platform& target);

/// The files among a linker's inputs that have the name of one of NVIDIA's libraries.
Strings nvidia_libraries_among(const Strings& inputs, const Platform& target);
/// The components whose selected files are among those.
Strings selected_components_among(const Strings& libraries, const Selection& selection, const Platform& target);

/// The headers in a shared library's record that still matter to what links it. Those of a package whose static library
/// is among `linked_files` do not, since the shared library has its own copy of that.
std::vector<HeaderRead> headers_for_users_of(const std::string& library_file, const Binary& library,
                                             const Strings& linked_files, const BuildRecord& record,
                                             const Platform& target);

/// `libraries` are NVIDIA's among the inputs. If the record says that `output` is pinned, the shared libraries that
/// count are those that it would load. Otherwise that is up to whoever runs it, and the linked ones count,
/// with any other that `output` needs and that is in `library_directories`.
LinkFindings check_link(Inventory& inventory, const std::string& output, Strings libraries,
                        const SearchPath& library_directories, const BuildRecord& record);

} // namespace cuda_pathfinder::core
