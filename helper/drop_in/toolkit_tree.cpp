#include "drop_in/toolkit_tree.hpp"

#include "catalog/file_names.hpp"

#include <set>

namespace cuda_pathfinder::core {
namespace {

/// Whether a directory may also hold files that have nothing to do with CUDA, as /usr/include does.
bool is_shared_directory(const std::string& directory, const Install& install) {
  if (install.kind().is_site_packages || contains(directory, "/targets/")) {
    return false;
  }
  return !install.kind().is_plain_prefix || is_system_prefix(install.root());
}

class ToolkitTreePlanner {
public:
  ToolkitTreePlanner(const Platform& target, bool is_whole_install) : is_whole_install_(is_whole_install) {
    tree_.target = target;
  }

  ToolkitTree run(const FoundComponents& components, const Resolution& resolution, const GlibcClashes& clashes) {
    Artifacts headers;
    for (const ResolvedComponent& resolved : components) {
      versions_ += resolved.name() + " " + resolved.version() + "\n";
      add_files_of(resolved);
      append(headers, resolved.headers.required);
      append(headers, resolved.headers.optional);
    }
    // The resolution knows an order of the directories in which each selected header wins.
    Strings directories = resolution.include_order.directories();
    for (const Artifact* header : headers) {
      add_unique(directories, header->directory());
    }
    for (const std::string& directory : directories) {
      for (const Artifact* header : headers) {
        if (header->directory() == directory) {
          add_headers(*header);
        }
      }
    }
    add_usual_names();
    if (!clashes.functions.empty()) {
      tree_.note = clashes.note();
      versions_ += tree_.content_by_file["include/bits/mathcalls.h"] = clashes.header();
    }

    const Artifact* runtime = resolution.file_of("cudart");
    const Artifact& lead = runtime != nullptr ? *runtime : components.front().get().main_file();
    add_version_file(runtime != nullptr ? runtime->reported_version() : resolution.cuda);
    std::string content = versions_;
    for (const auto& [link, target] : tree_.target_by_link) {
      content.append(link).append("\t").append(target).append("\n");
    }
    tree_.manifest = {digest(content), lead.install->roots()};
    return tree_;
  }

private:
  /// The first link of a name stays.
  void link(const std::string& path, const std::string& target) { tree_.target_by_link.emplace(path, target); }

  void add_files_of(const ResolvedComponent& resolved) {
    if (resolved.component().kind == ComponentKind::driver) {
      add_stub(resolved);
      return;
    }
    for (const Artifact* file : resolved.closure.files) {
      if (file->file_kind == FileKind::tool) {
        add_tool(*file);
      } else if (file->file_kind == FileKind::bitcode) {
        add_bitcode(*file);
      } else if (name_of(file->directory()) == "stubs" && file->file_kind == FileKind::static_library) {
        // In lib64, the static NVML would answer `-lnvidia-ml` ahead of the stub.
        link("lib64/stubs/" + name_of(file->file), file->file);
      } else if (file->component->kind != ComponentKind::driver) {
        add_library(file->file);
        link("lib64/" + file->soname(), file->file);
        add_subdirectory_of(*file->component->package);
        add_unknown_libraries_beside(*file);
        if (!file->component->package->in_toolkit() && !file->install->kind().is_plain_prefix) {
          add_unique(tree_.product_directories, file->directory());
        }
      }
    }
    for (const Companion& companion : resolved.closure.companions) {
      add_library(companion.file);
    }
  }

  /// Adds it under its own name, and under the one that `-l` looks for.
  void add_library(const std::string& file) {
    const std::string name = name_of(file);
    link("lib64/" + name, file);
    if (const std::size_t extension = name.find(".so."); extension != std::string::npos) {
      link("lib64/" + name.substr(0, extension) + ".so", file);
    }
    add_unique(tree_.library_directories, parent_of(file));
  }

  void add_unknown_libraries_beside(const Artifact& library) {
    const std::string directory = library.directory();
    if (!is_whole_install_ || library.file_kind != FileKind::library ||
        is_shared_directory(directory, *library.install) || !is_new(directory)) {
      return;
    }
    for (const std::string& name : list_directory(directory)) {
      if (ends_with(name, ".so") && library_with_file_name(name, tree_.target) == nullptr) {
        link("lib64/" + name, under(directory, name));
      }
    }
  }

  /// A toolkit has stubs even on a machine with a driver.
  void add_stub(const ResolvedComponent& driver) {
    const Artifact* file = driver.leading_file;
    tree_.has_stubs = tree_.has_stubs || file != nullptr;
    const std::string path = "lib64/stubs/" + unversioned_name(driver.component());
    if (file != nullptr && file->is_stub && file->made_from_header == nullptr) {
      link(path, file->file);
    } else if (file != nullptr && !driver.headers.required.empty()) {
      tree_.header_by_stub[path] = driver.headers.required.front();
      versions_ += file_stamp(driver.headers.required.front()->file);
    }
  }

  /// nvcc looks for its companions beside the link that it was started by. They replace any other copies.
  void add_tool(const Artifact& tool) {
    link("bin/" + name_of(tool.file), tool.file);
    const std::string root = parent_of(parent_of(real_path(tool.file)));
    for (const std::string_view companion : tool.component->tool_companions) {
      if (file_type(under(root, companion)) != FileType::missing) {
        tree_.target_by_link[std::string(companion)] = under(root, companion);
      }
    }
  }

  void add_bitcode(const Artifact& bitcode) {
    if (name_of(bitcode.directory()) == "libdevice") {
      link("nvvm/libdevice", bitcode.directory());
    } else {
      link("lib64/" + name_of(bitcode.file), bitcode.file);
    }
  }

  /// NVIDIA's toolkit keeps some packages apart, such as CUPTI in extras/CUPTI.
  void add_subdirectory_of(const Package& package) {
    if (!package.in_toolkit() || package.subdirectories.empty()) {
      return;
    }
    const std::string subdirectory(package.subdirectories.front());
    const std::string to_root = join(Strings(split(subdirectory, "/").size(), ".."), "/");
    for (const char* name : {"include", "lib64"}) {
      link(under(subdirectory, name), under(to_root, name));
    }
  }

  void add_headers(const Artifact& header) {
    const std::string directory = header.directory();
    if (!is_new(header.file)) {
      return;
    }
    add_unique(tree_.include_directories, directory);
    add_cmake_packages(header);
    // Since CUDA 13, nvcc expects CCCL in a directory of its own.
    if (name_of(directory) == "cccl") {
      // This replaces the empty one that `pip uninstall` leaves beside the runtime's headers.
      tree_.target_by_link["include/cccl"] = directory;
      return;
    }
    const bool is_shared = is_shared_directory(directory, *header.install);
    if (!is_shared && !is_new(directory)) {
      return;
    }
    const std::string_view main_header = header.component->header;
    const std::string_view name_start = main_header.substr(0, main_header.find_first_of("._/"));
    for (const std::string& name : list_directory(directory)) {
      // A wheel's directory also has Python's files, such as __init__.py.
      if (is_shared ? starts_with(name, name_start) : !starts_with(name, "__")) {
        link("include/" + name, under(directory, name));
      }
    }
  }

  /// A package's config file finds its headers by going up from its own directory, so that must not be a link.
  void add_cmake_packages(const Artifact& header) {
    const std::string directory = header.directory();
    const std::string prefix = directory.substr(0, directory.rfind("/include"));
    for (const std::string_view relative : header.component->package->cmake_directories) {
      const std::string packages = under(prefix, relative);
      if (!is_directory(packages) || is_shared_directory(packages, *header.install)) {
        continue;
      }
      for (const std::string& package : list_directory(packages)) {
        for (const std::string& name : list_directory(under(packages, package))) {
          link(under("lib64/cmake/" + package, name), under(under(packages, package), name));
        }
      }
      return;
    }
  }

  void add_usual_names() {
    link("lib", "lib64");
    const bool is_arm = tree_.target.arch == Arch::aarch64;
    const std::string for_target = is_arm ? "targets/sbsa-linux" : "targets/" + tree_.target.processor() + "-linux";
    for (const std::string name : {"bin", "include", "lib", "nvvm"}) {
      const auto first_below = tree_.target_by_link.lower_bound(name + "/");
      if (first_below != tree_.target_by_link.end() && starts_with(first_below->first, name)) {
        link(under(for_target, name), "../../" + name);
      }
    }
  }

  /// CMake's FindCUDAToolkit reads this if there is no nvcc.
  void add_version_file(const Version& version) {
    if (version.has_minor()) {
      const Version full{version.part(0), version.part(1), std::max(version.part(2), 0)};
      tree_.content_by_file["version.json"] = R"({"cuda": {"version": ")" + full.text() + "\"}}\n";
    }
  }

  /// Whether this is the first question about a path.
  bool is_new(const std::string& path) { return seen_.insert(path).second; }

  const bool is_whole_install_;
  ToolkitTree tree_;
  std::string versions_;
  std::set<std::string> seen_;
};

} // namespace

ToolkitTree plan_toolkit_tree(const FoundComponents& components, const Resolution& resolution, const Platform& target,
                              bool is_whole_install, const GlibcClashes& clashes) {
  return ToolkitTreePlanner(target, is_whole_install).run(components, resolution, clashes);
}

} // namespace cuda_pathfinder::core
