#include "installs/install.hpp"

#include "catalog/cupti_versions.hpp"

namespace cuda_pathfinder::core {
namespace {

Strings target_directories(const Machine& machine) {
  if (machine.target.arch != Arch::aarch64) {
    return {"targets/" + machine.target.text().substr(machine.target.text().find('-') + 1) + "-linux"};
  }
  // Arm servers and Jetson boards share a processor name, and their builds differ.
  if (is_file(machine.sysroot + "/etc/nv_tegra_release")) {
    return {"targets/aarch64-linux", "targets/sbsa-linux"};
  }
  return {"targets/sbsa-linux", "targets/aarch64-linux"};
}

int macro_value(std::string_view text, std::string_view macro) {
  for (std::size_t at = text.find(macro); at != std::string_view::npos; at = text.find(macro, at + 1)) {
    const std::size_t lead = std::min<std::size_t>(at, 40);
    std::string_view before = text.substr(at - lead, lead);
    before = trim(before.substr(before.find_last_of("\r\n") + 1));
    const std::string_view after = text.substr(at + macro.size(), 80);
    const std::size_t value = after.find_first_not_of(" \t(");
    before.remove_prefix(starts_with(before, byte_order_mark) ? byte_order_mark.size() : 0);
    if (starts_with(before, "#") && trim(before.substr(1)) == "define" && value != 0 &&
        value != std::string_view::npos) {
      return Version::parse(after.substr(value)).major_number();
    }
  }
  return Version::unknown;
}

} // namespace

FileKind file_kind_of(const Component& component) {
  switch (component.kind) {
  case ComponentKind::static_library:
    return FileKind::static_library;
  case ComponentKind::headers:
    return FileKind::header;
  case ComponentKind::bitcode:
    return FileKind::bitcode;
  case ComponentKind::tool:
    return FileKind::tool;
  default:
    return FileKind::library;
  }
}

Strings Install::leaves(const Package& package, FileKind content) const {
  const Platform& target = machine_.target;
  const bool arm = target.arch == Arch::aarch64;
  switch (content) {
  case FileKind::header:
    return words(std::string(package.include_directories) + " include include/" + target.multiarch() + " .");
  case FileKind::tool:
    return words(machine_.host.windows() ? "bin/x64 bin/x86_64 bin ." : "bin .");
  case FileKind::bitcode:
    return words("libdevice lib lib64");
  default:
    break;
  }
  if (!target.windows()) {
    // The static NVML lies among the stubs, though it is none.
    return words("lib64 lib lib/" + target.multiarch() +
                 (content == FileKind::static_library ? " . lib64/stubs lib/stubs" : " ."));
  }
  if (content == FileKind::static_library) {
    return words(arm ? "lib/arm64 lib64/arm64 lib ." : "lib/x64 lib64 lib .");
  }
  return words(arm ? "bin/arm64 lib/arm64 lib64/arm64 bin ." : "bin/x64 bin/x86_64 bin lib/x64 lib64 .");
}

Strings Install::toolkit_bases(const std::string& root, const Package& package, FileKind content) {
  Strings for_target;
  if (!machine_.target.windows()) {
    for (const std::string& name : target_directories(machine_)) {
      if (for_target.empty() && !real_directory(under(root, name)).empty()) {
        for_target.push_back(under(root, name));
      }
    }
  }
  const bool runs_here = content == FileKind::tool || content == FileKind::bitcode;
  const bool foreign =
      !runs_here && machine_.target != machine_.host && !real_directory(under(root, "targets")).empty();
  // The rest of a toolkit with `targets` is for the machine that it runs on.
  if (foreign && for_target.empty()) {
    return {};
  }
  Strings result = foreign ? for_target : Strings();
  for (const std::string& subdirectory : words(package.subdirectories)) {
    result.push_back(under(root, subdirectory));
  }
  add_all_unique(result, runs_here ? Strings() : for_target);
  result.push_back(root);
  return result;
}

const std::string& Install::real_directory(const std::string& path) {
  const auto [entry, added] = real_directories_.try_emplace(path);
  if (added) {
    const FileType type = file_type(path);
    if (type == FileType::directory) {
      entry->second = real_path(path);
    } else if (type == FileType::denied || type == FileType::loop) {
      add_unique(unreadable_, type == FileType::loop ? path : parent_of(path));
    }
  }
  return entry->second;
}

const Strings& Install::directories(const Package& package, FileKind content) {
  const Strings*& known = directories_[{&package, content}];
  if (known != nullptr) {
    return *known;
  }
  Strings present;
  for (const std::string& base : bases(package, content)) {
    if (!real_directory(base).empty()) {
      present.push_back(base);
    }
  }
  // Most packages of an install share their directories.
  const auto [entry, added] =
      directories_by_key_.try_emplace(join(present, "\n") + static_cast<char>('0' + static_cast<int>(content)) +
                                      std::string(package.include_directories));
  for (const std::string& base : added ? present : Strings()) {
    for (const std::string& leaf : leaves(package, content)) {
      const std::string path = under(base, leaf);
      for (const std::string& match :
           contains(leaf, "#") ? glob_directory(parent_of(path), name_of(path)) : Strings{path}) {
        if (const std::string& real = real_directory(match); !real.empty()) {
          add_unique(entry->second, real);
        }
      }
    }
  }
  known = &entry->second;
  return *known;
}

Version parse_header_version(const Package& package, std::string_view text) {
  const Strings macros = words(package.version_macros);
  if (macros.size() == 1) {
    const int number = macro_value(text, macros[0]);
    if (package.name == "cupti") {
      return release_of_cupti_api(number);
    }
    return number < 1000 ? Version() : Version{number / 1000, number % 1000 / 10};
  }
  std::string dotted;
  for (const std::string& macro : macros) {
    dotted += std::to_string(macro_value(text, macro)) + ".";
  }
  return Version::parse(dotted);
}

Version header_version(const Package& package, const std::string& directory) {
  if (package.version_header.empty()) {
    return {};
  }
  Bytes bytes = Bytes::of_file(under(directory, package.version_header));
  // Whole lines only, so that no number is cut short.
  const std::string_view start = bytes.read(0, 16U << 10U);
  const Version version = parse_header_version(package, start.substr(0, start.rfind('\n')));
  return version.has_minor() ? version : parse_header_version(package, bytes.read(0, 256U << 10U));
}

} // namespace cuda_pathfinder::core
