#include "installs/layout.hpp"

#include "base/files.hpp"
#include "catalog/cupti_versions.hpp"

namespace cuda_pathfinder::core {
namespace {

Strings windows_library_directories(const Platform& target, FileKind file_kind) {
  const bool is_static = file_kind == FileKind::static_library;
  if (target.arch == Arch::aarch64) {
    if (is_static) {
      return {"lib/arm64", "lib64/arm64", "lib", "."};
    }
    return {"bin/arm64", "lib/arm64", "lib64/arm64", "bin", "."};
  }
  if (is_static) {
    return {"lib/x64", "lib64", "lib", "."};
  }
  return {"bin/x64", "bin/x86_64", "bin", "lib/x64", "lib64", "."};
}

/// `directory` without the first of `tails` that it ends in.
std::string without_any_tail(const std::string& directory, std::initializer_list<std::string_view> tails) {
  for (const std::string_view tail : tails) {
    if (std::string above = without_tail(directory, tail); !above.empty()) {
      return above;
    }
  }
  return directory;
}

} // namespace

Strings target_directories(const Machine& machine) {
  if (machine.target.arch != Arch::aarch64) {
    return {"targets/" + machine.target.processor() + "-linux"};
  }
  // Arm servers (sbsa) and Jetson boards have the same processor name, but need different builds.
  if (is_file(machine.sysroot + "/etc/nv_tegra_release")) {
    return {"targets/aarch64-linux", "targets/sbsa-linux"};
  }
  return {"targets/sbsa-linux", "targets/aarch64-linux"};
}

Strings usual_directories(const Machine& machine, FileKind file_kind) {
  const std::string multiarch = machine.target.multiarch();
  if (file_kind == FileKind::header) {
    return {"include", "include/" + multiarch, "."};
  }
  if (file_kind == FileKind::bitcode) {
    return {"libdevice", "lib", "lib64"};
  }
  if (file_kind == FileKind::tool) {
    if (machine.host.windows()) {
      return {"bin/x64", "bin/x86_64", "bin", "."};
    }
    return {"bin", "."};
  }
  if (machine.target.windows()) {
    return windows_library_directories(machine.target, file_kind);
  }
  Strings directories{"lib64", "lib", "lib/" + multiarch, "."};
  if (file_kind == FileKind::static_library) {
    // The static NVML is kept among the stubs, though it is not one.
    append(directories, {"lib64/stubs", "lib/stubs"});
  }
  return directories;
}

Strings default_toolkit_roots(const Machine& machine) {
  Strings roots;
  if (machine.host.windows()) {
    const std::string programs = machine.first_path_variable({"ProgramW6432", "ProgramFiles"});
    for (const char* product : {"NVIDIA GPU Computing Toolkit/CUDA", "NVIDIA/CUDNN"}) {
      append(roots,
             programs.empty() ? Strings() : list_matching(under(programs, product), {"v", Placeholder::any_version}));
    }
  } else if (machine.cross) {
    roots = {"/usr/local/cuda", "/opt/cuda"}; // the search looks for these below each of the target's roots
  } else {
    roots = {machine.sysroot + "/usr/local/cuda", machine.sysroot + "/opt/cuda"};
    append(roots, list_matching(machine.sysroot + "/usr/local", {"cuda-", Placeholder::any_version}));
  }
  return roots;
}

bool is_conda_prefix(const std::string& directory) { return is_directory(under(directory, "conda-meta")); }

bool looks_like_site(const std::string& directory) {
  return ends_with(directory, "-packages") || !list_matching(directory, {Placeholder::any_text, ".dist-info"}).empty();
}

std::vector<RecordedFile> files_in_record(std::string_view record) {
  std::vector<RecordedFile> files;
  for (const std::string& line : lines(replace_all(replace_all(record, "\"", ""), "\\", "/"))) {
    const std::size_t last = line.rfind(','); // <path>,<hash>,<size>
    const std::size_t first = line.rfind(',', last - 1);
    files.push_back({std::string(trim(line.substr(0, first))), line.substr(first + 1, last - first - 1),
                     std::string(trim(line.substr(last + 1)))});
  }
  return files;
}

std::map<std::string, std::string> sizes_in_record(std::string_view record) {
  std::map<std::string, std::string> sizes;
  for (const RecordedFile& file : files_in_record(record)) {
    sizes[file.path] = file.size;
  }
  return sizes;
}

Version version_in_library_name(const std::string& name) {
  const std::size_t extension = name.find(".so.");
  Version version = Version::parse(name.substr(extension != std::string::npos ? extension + 4 : name.find('_') + 1));
  if (version.size() < 3) { // it is only a SONAME
    return {};
  }
  return version.major_number() >= 2000 ? release_of_cupti_file(version) : version; // only CUPTI counts in years
}

std::string root_of_layout(const std::string& directory, const Platform& target) {
  std::string root = directory;
  if (ends_with(parent_of(root), "/glibc-hwcaps")) {
    root = parent_of(parent_of(root));
  }
  if (is_one_of(name_of(parent_of(root)), {"bin", "lib", "lib64"})) {
    root = without_any_tail(root, {"x64", "x86_64", "arm64"});
  }
  root = without_any_tail(root, {"stubs", "cccl", target.multiarch()});
  root = without_any_tail(root, {"lib64", "lib", "bin", "include", "libdevice"});
  root = without_any_tail(root, {"extras/CUPTI", "nvvm"});
  root = without_any_tail(
      root, {"targets/x86_64-linux", "targets/sbsa-linux", "targets/aarch64-linux", "targets/ppc64le-linux"});

  // Debian has directories that look like a toolkit's root, but keeps the files in /usr.
  if (ends_with(root, "/usr/lib/cuda") || ends_with(root, "/usr/lib/nvidia-cuda-toolkit")) {
    return parent_of(parent_of(root));
  }
  // On Windows, conda keeps the files in <prefix>/Library.
  if (std::string prefix = without_tail(root, "Library"); !prefix.empty() && is_conda_prefix(prefix)) {
    return prefix;
  }
  return root;
}

} // namespace cuda_pathfinder::core
