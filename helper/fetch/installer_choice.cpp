#include "fetch/installer_choice.hpp"

#include "base/files.hpp"
#include "base/usage_error.hpp"
#include "model/cmake_variables.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::size_t settings_size_limit = 1U << 20U;

constexpr std::array<const char*, 9> index_settings_of_pip{"index-url", "extra-index-url", "find-links",
                                                           "no-index",  "trusted-host",    "proxy",
                                                           "cert",      "client-cert",     "keyring-provider"};

/// Adds the index settings in the text of a pip.conf to those of their sections.
void read_pip_sections(const std::string& text, std::map<std::string, Variables>& sections) {
  std::string section;
  std::string* value = nullptr;
  for (const std::string& line : lines(text)) {
    const std::string content(trim(line));
    const std::size_t separator = content.find_first_of("=:");
    const std::string name =
        replace_all(replace_all(lower(trim(content.substr(0, separator))), "_", "-"), "pypi-url", "index-url");
    if (content.empty() || content.front() == '#' || content.front() == ';') {
      continue;
    }
    if (content.front() == '[') {
      section = content.substr(1, content.find(']') - 1);
      value = nullptr;
    } else if (separator != std::string::npos && (has(index_settings_of_pip, name) || name == "platform")) {
      value = &(sections[section][name] = trim(content.substr(separator + 1)));
    } else if (value != nullptr && line.front() != content.front() && !contains(content, " = ")) {
      *value += " " + content;
    } else {
      value = nullptr;
    }
  }
}

/// Whether uv would do what one of pip's settings asks for.
bool is_known_to_uv(const std::string& name, const std::string& value, const std::string& of_uv) {
  const std::string names = replace_all(lower(of_uv), "_", "-");
  if (name == "no-index") {
    return is_false_in_cmake(value) || contains(names, "no-index") || contains(names, "offline");
  }
  if (name == "keyring-provider") {
    return contains(names, "keyring-provider");
  }
  return !has_any(words(value), [&](const std::string& word) {
    const std::string place = ends_with(word, "/") ? word.substr(0, word.size() - 1) : word;
    return place != "https://pypi.org/simple" && !contains(of_uv, place);
  });
}

Strings texts_of_files(const Strings& files) {
  return texts_of(files, [](const std::string& file) {
    const std::string text = read_start(file, settings_size_limit);
    return name_of(file) == "pyproject.toml" ? text.substr(std::min(text.find("[tool.uv"), text.size())) : text;
  });
}

/// The system's directories for settings, and then the user's.
Strings settings_directories(const Machine& machine) {
  if (machine.host.windows()) {
    return {machine.first_path_variable({"PROGRAMDATA", "ProgramData"}), machine.path_variable("APPDATA")};
  }
  Strings directories = machine.path_list("XDG_CONFIG_DIRS");
  const std::string of_user = machine.path_variable("XDG_CONFIG_HOME");
  append(directories, {"/etc/xdg", "/etc", of_user.empty() ? machine.absolute("~/.config") : of_user});
  return directories;
}

Strings pip_settings_files(const Machine& machine, const Strings& programs) {
  if (is_one_of(machine.variable("PIP_CONFIG_FILE"), {"/dev/null", "nul"})) {
    return {};
  }
  const std::string name = machine.host.windows() ? "pip.ini" : "pip.conf";
  Strings files{"/etc/pip.conf", machine.absolute("~/.pip/" + name)};
  for (const std::string& directory : settings_directories(machine)) {
    files.push_back(under(directory, "pip/" + name));
  }
  for (const std::string& program : programs) {
    if (!program.empty()) {
      append(files, {under(parent_of(program), name), under(parent_of(parent_of(program)), name)});
    }
  }
  files.push_back(machine.path_variable("PIP_CONFIG_FILE"));
  return files;
}

Strings uv_files_of_project(const std::string& project_directory) {
  Strings files;
  for (const std::string& directory : directory_and_ancestors(project_directory)) {
    append(files, {under(directory, "uv.toml"), under(directory, "pyproject.toml")});
  }
  return files;
}

Strings uv_settings_files(const Machine& machine, const std::string& project_directory) {
  Strings files{machine.path_variable("UV_CONFIG_FILE")};
  if (!files.front().empty() || !is_false_in_cmake(machine.variable("UV_NO_CONFIG"))) {
    return files;
  }
  for (const std::string& directory : settings_directories(machine)) {
    files.push_back(under(directory, "uv/uv.toml"));
  }
  append(files, uv_files_of_project(project_directory));
  return files;
}

} // namespace

std::string pip_variable_for(const std::string& setting) { return "PIP_" + replace_all(upper(setting), "-", "_"); }

IndexSettings index_settings_in(const Strings& pip_files, const Strings& uv_files, const Variables& environment) {
  std::map<std::string, Variables> sections;
  for (const std::string& text : pip_files) {
    read_pip_sections(text, sections);
  }
  IndexSettings settings;
  for (auto& [name, section] : sections) {
    settings.pip_has_platform = section.erase("platform") > 0 || settings.pip_has_platform;
  }
  for (const auto& [name, value] : environment) {
    const auto* setting = first_where(
        index_settings_of_pip, [&, variable = name](const char* each) { return pip_variable_for(each) == variable; });
    if (setting != nullptr && !value.empty()) {
      sections["environment"][*setting] = value;
    } else if (is_one_of(name, {"REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"}) && !value.empty()) {
      sections["global"].emplace("cert", value);
    } else if ((starts_with(name, "UV_") || starts_with(name, "SSL_C") || ends_with(upper(name), "_PROXY")) &&
               !value.empty()) {
      settings.of_uv.append(name).append("=").append(value).append("\n");
    }
  }
  for (const auto& [name, value] : sections["install"]) {
    if (sections["environment"].count(name) == 0 && sections["download"].count(name) == 0) {
      settings.of_pip_install[name] = value;
    }
  }
  for (const char* section : {"environment", "download", "install", "global"}) {
    settings.of_pip.insert(sections[section].begin(), sections[section].end());
  }
  for (const std::string& text : uv_files) {
    settings.of_uv +=
        join(all_where(lines(text), [](const std::string& line) { return !starts_with(trim(line), "#"); }), "\n") +
        "\n";
  }
  return settings;
}

IndexSettings read_index_settings(const Machine& machine, const Strings& programs,
                                  const std::string& project_directory) {
  const bool has_own = !join(texts_of_files(uv_files_of_project(project_directory)), "").empty();
  const std::string directory = has_own ? project_directory : machine.working_directory;
  IndexSettings settings = index_settings_in(texts_of_files(pip_settings_files(machine, programs)),
                                             texts_of_files(uv_settings_files(machine, directory)), machine.variables);
  settings.uv_directory = directory;
  return settings;
}

std::string value_in_uv_settings(const IndexSettings& settings, const std::string& name) {
  for (const std::string& line : lines(settings.of_uv)) {
    if (const std::size_t equals = line.find('=');
        equals != std::string::npos && trim(line.substr(0, equals)) == name) {
      return line.substr(equals + 1, line.find('#') - equals - 1);
    }
  }
  return {};
}

std::vector<InstallerKind> installers_to_try(const IndexSettings& settings, const std::string& named) {
  using Kind = InstallerKind;
  const std::string choice = lower(trim(named));
  if (choice == "uv") {
    return {Kind::uv};
  }
  if (choice == "pip") {
    return {Kind::pip_of_python, Kind::pip_on_path};
  }
  if (!choice.empty()) {
    throw UsageError("CUDA_PATHFINDER_INSTALLER is \"" + printable(choice) + "\". Write pip or uv.");
  }
  const std::string of_uv = replace_all(lower(settings.of_uv), "_", "-");
  const bool uv_has_index = contains(of_uv, "index") || contains(of_uv, "find-links");
  const auto speaks_for_pip = [&](const auto& setting) {
    const auto& [name, value] = setting;
    // A certificate or a proxy is no reason to pass uv's index over.
    return !is_known_to_uv(name, value, settings.of_uv) &&
           (!uv_has_index || contains(name, "index") || name == "find-links");
  };
  if (!has_any(settings.of_pip, speaks_for_pip)) {
    return {Kind::uv, Kind::pip_of_python, Kind::pip_on_path};
  }
  // If each has an index of its own, the one that is nearer to the project decides.
  if (uv_has_index) {
    return {Kind::pip_of_python, Kind::uv, Kind::pip_on_path};
  }
  return {Kind::pip_of_python, Kind::pip_on_path, Kind::uv};
}

} // namespace cuda_pathfinder::core
