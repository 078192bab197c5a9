#include "pin/bundle_contents.hpp"

#include "base/directory_trees.hpp"
#include "catalog/file_names.hpp"
#include "installs/wheel_names.hpp"
#include "select/library_needs.hpp"

namespace cuda_pathfinder::core {
namespace {

void add_licences_in(Strings& files, const std::string& directory) {
  for (const std::string& name : list_directory(directory)) {
    const std::string path = under(directory, name);
    const std::string word = lower(name);
    if (word == "licenses" && ends_with(directory, "info")) {
      append(files, texts_of(files_below(path), [&](const std::string& file) { return under(path, file); }));
    } else if (is_file(path) && (starts_with(word, "licen") || starts_with(word, "eula") || word == "copyright")) {
      files.push_back(path);
    }
  }
}

/// The directories that may hold the licence of a library's package, best first.
Strings licence_directories_of(const Artifact& library, const Version& cuda) {
  const std::string& root = library.install->root();
  const std::string& record = library.record_file;
  const Package& package = *library.component->package;
  Strings directories;
  if (ends_with(parent_of(record), ".dist-info")) {
    return {parent_of(record)};
  }
  // conda keeps it with the unpacked package.
  const std::string text = read_start(record, 16U << 20U);
  if (const std::size_t at = text.find("\"extracted_package_dir\""); at != std::string::npos) {
    directories.push_back(under(split(text.substr(at, 4096), "\"").at(2), "info"));
  }
  // A toolkit may be made of wheels, or of packages such as libcublas-13-0.
  const std::string wheel = replace_all(wheel_name(package, cuda.major_number()), "-", "_");
  append(directories, list_matching(under(root, "dist-info"), {wheel, "-", Placeholder::any_text}));
  append(directories, is_system_prefix(root) ? Strings() : Strings{root});
  for (const std::string& documents :
       {under(root, "share/doc"), std::string("/usr/share/doc"), std::string("/usr/share/licenses")}) {
    for (const std::string& name : {std::string(package.conda.runtime), "lib" + lower(library.component->file_stem)}) {
      append(directories, name.empty() ? Strings() : list_matching(documents, {name, Placeholder::any_text}));
    }
  }
  return directories;
}

/// Whether a file directly in an include directory is NVIDIA's, and of no package but those that kernels use.
bool is_header_for_kernels(const std::string& file) {
  const std::string name = name_of(file);
  const std::vector<const Component*> for_jit = header_sets_for_jit();
  const bool is_of_other_package = has_any(catalog(), [&](const Component& set) {
    const std::string_view start = set.header.substr(0, set.header.find_first_of("._"));
    const bool is_for_jit = has_any(for_jit, [&](const Component* each) { return each->package == set.package; });
    return !is_for_jit && start.size() > 3 && start != "cuda" && starts_with(name, start);
  });
  // The loader knows the directory by nvrtc.h.
  return is_file(file) && (!is_of_other_package || name == "nvrtc.h") &&
         contains(lower(read_start(file, 4096)), "nvidia");
}

/// The library that `source` is, or the sets of headers for kernels that it has.
Artifacts files_of_nvidia_in(Inventory& inventory, const std::string& source) {
  if (const Component* component = library_with_file_name(name_of(source), inventory.machine.target)) {
    return {&inventory.examine(*component, FileKind::library, source)};
  }
  Artifacts headers;
  for (const Component* set : header_sets_for_jit()) {
    if (const std::string header = under(source, set->header); is_file(header)) {
      headers.push_back(&inventory.examine(*set, FileKind::header, header));
    }
  }
  return headers;
}

} // namespace

BundleFiles licences_for_bundle(Inventory& inventory, const Strings& sources) {
  Artifacts shipped;
  for (const std::string& source : sources) {
    append(shipped, files_of_nvidia_in(inventory, source));
  }
  BundleFiles files;
  std::vector<const Package*> packages;
  for (const Artifact* file : shipped) {
    const Component* component = file->component;
    if (has(packages, component->package)) {
      continue;
    }
    packages.push_back(component->package);
    Strings licences;
    for (const std::string& directory : licence_directories_of(*file, file->cuda)) {
      add_licences_in(licences, licences.empty() ? directory : "");
    }
    const std::string place = "nvidia-licenses/" + std::string(component->package->name);
    for (const std::string& licence : licences) {
      files[under(place, name_of(licence))] = licence;
    }
    if (licences.empty()) {
      inventory.notes.warn("The install of " + file->file + " has no licence file. Before you ship the bundle, get " +
                           std::string(component->package->title) + "'s from NVIDIA, and put it into " + place + ".");
    }
  }
  return files;
}

BundleFiles headers_for_bundle(const Strings& include_directories) {
  BundleFiles files;
  for (const std::string& directory : include_directories) {
    for (const std::string& name : list_directory(directory)) {
      const std::string path = under(directory, name);
      if (is_one_of(name, {"cooperative_groups", "crt", "cub", "cuda", "nv", "thrust"})) {
        for (const std::string& file : files_below(real_path(path))) {
          files.emplace(under(name, file), under(path, file));
        }
      } else if (is_header_for_kernels(path)) {
        files.emplace(name, path);
      }
    }
  }
  return files;
}

} // namespace cuda_pathfinder::core
