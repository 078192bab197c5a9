#include "base/machine.hpp"

#include "base/files.hpp"
#include "base/paths.hpp"

namespace cuda_pathfinder::core {

std::optional<Platform> Platform::parse(std::string_view text) {
  const Strings parts = split(lower(text), "-");
  if (parts.size() != 2 || (parts[0] != "linux" && parts[0] != "windows")) {
    return std::nullopt;
  }
  for (const Processor& processor : processors) {
    if (processor.arch != Arch::other && (parts[1] == processor.name || has(words(processor.other_names), parts[1]))) {
      return Platform{parts[0] == "linux" ? Os::gnu_linux : Os::windows, processor.arch};
    }
  }
  return std::nullopt;
}

std::string Platform::text() const { return (windows() ? "windows-" : "linux-") + processor(); }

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
  // A shell leaves the tilde in `--option=~/file`.
  if (const std::string home = variable("HOME"); starts_with(text, "~/") && is_absolute(home)) {
    text = under(home, text.substr(2));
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

std::string Machine::first_path_variable(const Strings& names) const {
  const std::string* name = first_where(names, [&](const std::string& each) { return !variable(each).empty(); });
  return name == nullptr ? "" : path_variable(*name);
}

Strings Machine::path_list(const std::string& name) const {
  return texts_of(split(variable(name), host.windows() ? ";" : ":;"), [&](const auto& path) { return absolute(path); });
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

std::string path_on_target(const Machine& machine, const std::string& path) {
  return machine.cross && is_within(path, machine.sysroot) ? path.substr(machine.sysroot.size()) : path;
}

} // namespace cuda_pathfinder::core
