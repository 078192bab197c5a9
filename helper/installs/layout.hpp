// Where NVIDIA's toolkit, and the installs that are shaped like it, keep their files. Nothing here needs the catalog's
// entries, so the run-time loader uses it too.
#pragma once

#include "base/machine.hpp"
#include "catalog/component.hpp"

namespace cuda_pathfinder::core {

/// The directories in which a toolkit keeps the files for the target platform, best first.
Strings target_directories(const Machine& machine);
/// Where files of one kind are, relative to a prefix, best first.
Strings usual_directories(const Machine& machine, FileKind file_kind);
/// Where NVIDIA's installers put toolkits on this machine, best first.
Strings default_toolkit_roots(const Machine& machine);
bool is_conda_prefix(const std::string& directory);
bool looks_like_site(const std::string& directory);
/// One line of a wheel's RECORD. The hash and the size may be empty.
struct RecordedFile {
  std::string path;
  std::string hash; ///< such as `sha256=<base64>`
  std::string size;
};
std::vector<RecordedFile> files_in_record(std::string_view record);
/// The size of each file in the text of a wheel's RECORD, by its path. A size may be empty.
std::map<std::string, std::string> sizes_in_record(std::string_view record);
/// The version in a name such as `libcudart.so.13.1.80` or `cupti64_2025.3.1.dll`.
Version version_in_library_name(const std::string& name);
/// Goes up from a directory such as <root>/targets/x86_64-linux/lib/stubs to <root>.
std::string root_of_layout(const std::string& directory, const Platform& target);

} // namespace cuda_pathfinder::core
