#include "base/machine.hpp"

#include "base/files.hpp"

namespace cuda_pathfinder::core {

std::optional<Platform> Platform::parse(std::string_view text) {
  const Strings parts = split(lower(text), "-");
  if (parts.size() != 2 || (parts[0] != "linux" && parts[0] != "windows")) {
    return std::nullopt;
  }
  const Os os = parts[0] == "linux" ? Os::gnu_linux : Os::windows;
  if (is_one_of(parts[1], {"x86_64", "amd64", "x64"})) {
    return Platform{os, Arch::x86_64};
  }
  if (is_one_of(parts[1], {"aarch64", "arm64", "sbsa"})) {
    return Platform{os, Arch::aarch64};
  }
  if (parts[1] == "ppc64le") {
    return Platform{os, Arch::ppc64le};
  }
  return std::nullopt;
}

std::string Platform::processor() const {
  switch (arch) {
  case Arch::x86_64:
    return "x86_64";
  case Arch::aarch64:
    return "aarch64";
  case Arch::ppc64le:
    return "ppc64le";
  default:
    return "other";
  }
}

std::string Platform::text() const { return (windows() ? "windows-" : "linux-") + processor(); }

std::string Platform::multiarch() const { return (arch == Arch::ppc64le ? "powerpc64le" : processor()) + "-linux-gnu"; }

std::string Machine::variable(const std::string& name) const {
  if (const auto exact = variables.find(name); exact != variables.end()) {
    return exact->second;
  }
  // Windows ignores the case of a variable's name.
  if (host.windows()) {
    for (const auto& [key, value] : variables) {
      if (equal_ignoring_case(key, name)) {
        return value;
      }
    }
  }
  return {};
}

std::string Machine::absolute(std::string_view path) const {
  std::string text(path);
  if (host.windows()) {
    text = replace_all(replace_all(text, "\\", "/"), "\"", "");
  }
  if (text.empty()) {
    return text;
  }
  if (!is_absolute(text)) {
    // A working directory that has been deleted has no name, so then the path must stay relative.
    text = under(working_directory.empty() ? "." : working_directory, text);
  }
  while (text.back() == '/' && parent_of(text) != text) {
    text.pop_back();
  }
  return text;
}

Strings Machine::path_list(const std::string& name) const {
  Strings paths = split(variable(name), host.windows() ? ";" : ":;");
  for (std::string& path : paths) {
    path = absolute(path);
  }
  return paths;
}

std::string Machine::program_on_path(const Strings& names) const {
  for (const std::string& directory : path_list("PATH")) {
    for (const std::string& name : names) {
      std::string file = under(directory, host.windows() ? name + ".exe" : name);
      if (host.windows() ? is_file(file) : is_executable(file)) {
        return file;
      }
    }
  }
  return {};
}

} // namespace cuda_pathfinder::core
