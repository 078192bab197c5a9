#include "find/python_sites.hpp"

#include "base/files.hpp"
#include "installs/layout.hpp"

#include <cstdlib>

namespace cuda_pathfinder::core {
namespace {

/// Which Python it is, as far as that is known.
struct Interpreter {
  Version version;
  std::string directory_name{}; ///< in `lib`, such as `python3.13t` or `pypy3.10`; empty if it is unknown
};

/// The sites that have been found so far.
struct SiteList {
  WheelTest holds_wheels;
  Strings directories{};
};

/// The directories in `lib` that a Python may have. If its version is unknown, those of any.
Strings python_directories(const std::string& lib, const Interpreter& python) {
  if (!python.directory_name.empty()) {
    return {under(lib, python.directory_name)};
  }
  if (!python.version.has_minor()) {
    return list_matching(lib, {"py", Placeholder::any_text, "3.", Placeholder::any_text});
  }
  const std::string number = python.version.release().text();
  return {under(lib, "python" + number), under(lib, "python" + number + "t"), under(lib, "pypy" + number)};
}

/// Adds a site, and then the directories with NVIDIA's wheels that its .pth files lead to.
void add_site(SiteList& sites, const std::string& site) {
  if (!is_directory(site) || has(sites.directories, real_path(site))) {
    return;
  }
  sites.directories.push_back(real_path(site));
  Strings files = list_matching(site, {Placeholder::any_text, ".pth"});
  std::sort(files.begin(), files.end());
  for (const std::string& file : files) {
    for (const PathEntry& entry : parse_path_file(read_start(file, 1U << 16U))) {
      const std::string directory =
          real_path(is_absolute(entry.directory) ? entry.directory : under(site, entry.directory));
      if (entry.is_site) {
        add_site(sites, directory);
      } else if (sites.holds_wheels(directory)) {
        add_unique(sites.directories, directory);
      }
    }
  }
}

void add_sites(SiteList& sites, const std::string& prefix, const Interpreter& python,
               const char* name = "site-packages") {
  for (const char* lib : {"lib64", "lib"}) {
    for (const std::string& directory : python_directories(under(prefix, lib), python)) {
      add_site(sites, under(directory, name));
    }
  }
  add_site(sites, under(prefix, "Lib/site-packages"));
}

void add_user_site(SiteList& sites, const Machine& machine, const Interpreter& python) {
  if (!machine.variable("PYTHONNOUSERSITE").empty() || !python.version.has_minor()) {
    return;
  }
  const bool windows = machine.host.windows();
  std::string base = machine.path_variable("PYTHONUSERBASE");
  const std::string home = machine.path_variable(windows ? "APPDATA" : "HOME");
  if (base.empty() && !home.empty()) {
    base = under(home, windows ? "Python" : ".local");
  }
  if (base.empty()) {
    return;
  }
  add_sites(sites, base, python);
  if (windows) {
    add_site(sites, under(base, "Python" + replace_all(python.version.release().text(), ".", "") + "/site-packages"));
  }
}

/// The sites of an installed Python, as opposed to those of a venv that is based on it.
void add_base_sites(SiteList& sites, const Machine& machine, const std::string& prefix, const Interpreter& python) {
  add_user_site(sites, machine, python);
  if (is_directory(under(prefix, "lib/python3/dist-packages"))) { // Debian
    add_sites(sites, under(prefix, "local"), python, "dist-packages");
    add_site(sites, under(prefix, "lib/python3/dist-packages"));
    add_sites(sites, prefix, python, "dist-packages");
    return;
  }
  if (name_of(prefix) == "usr") { // Fedora
    add_sites(sites, under(prefix, "local"), python);
  }
  add_sites(sites, prefix, python);
}

/// From a name such as `python3.12`, or on Windows from the `python312.dll` beside it.
Interpreter identify_interpreter(const std::string& file) {
  const std::string name = name_of(file);
  if (starts_with(name, "python3.")) {
    const Version version = Version::parse(name.substr(6));
    return {version, "python" + version.release().text() + (ends_with(name, "t") ? "t" : "")};
  }
  for (const std::string& dll : list_matching(parent_of(file), {"python3", Placeholder::any_version, ".dll"})) {
    if (const Version minor = Version::parse(name_of(dll).substr(7)); minor.known()) {
      return {Version{3, minor.major_number()}};
    }
  }
  return {};
}

/// Python recognises its own prefix by the file os.py, and so do we.
bool has_standard_library(const std::string& prefix, const Interpreter& python) {
  Strings directories{under(prefix, "Lib")};
  if (python.version.has_minor()) {
    append(directories, python_directories(under(prefix, "lib"), python));
    append(directories, python_directories(under(prefix, "lib64"), python));
  }
  return has_any(directories, [](const std::string& directory) { return is_file(under(directory, "os.py")); });
}

/// The prefix of the Python that a venv is based on. Its `home` may hold only a link to that Python.
std::string base_prefix(const std::string& home, const Interpreter& python) {
  std::string directory = real_path(home);
  for (const std::string& name : Strings{python.directory_name, "python3", "python"}) {
    if (!name.empty() && is_file(under(directory, name))) {
      directory = parent_of(real_path(under(directory, name)));
      break;
    }
  }
  return name_of(directory) == "bin" ? parent_of(directory) : directory;
}

/// The venv that an interpreter belongs to; empty if there is none.
std::string venv_of_interpreter(const std::string& python) {
  for (const std::string& venv : {parent_of(python), parent_of(parent_of(python))}) {
    if (is_file(under(venv, "pyvenv.cfg"))) {
      return venv;
    }
  }
  return {};
}

std::string prefix_of_interpreter(const std::string& file) {
  return ends_with(lower(file), ".exe") ? parent_of(file) : parent_of(parent_of(file));
}

/// The value of the Python string or bytes literal that `text` starts with; empty if there is none.
std::string python_literal_at(std::string_view text) {
  const bool is_raw = starts_with(text, "r");
  text.remove_prefix(is_raw || starts_with(text, "b") ? 1 : 0);
  if (!starts_with(text, "\"") && !starts_with(text, "'")) {
    return {};
  }
  std::string value;
  for (std::size_t index = 1; index < text.size(); ++index) {
    if (text[index] == text.front()) {
      return replace_all(value, "\\", "/");
    }
    const bool is_escape = !is_raw && text[index] == '\\' && index + 1 < text.size();
    index += is_escape ? 1 : 0;
    if (is_escape && text[index] == 'x') {
      value += static_cast<char>(std::strtol(std::string(text.substr(index + 1, 2)).c_str(), nullptr, 16));
      index += 2;
    } else {
      value += text[index];
    }
  }
  return {};
}

} // namespace

std::vector<PathEntry> parse_path_file(std::string_view text) {
  constexpr std::string_view call = "addsitedir(";
  std::vector<PathEntry> entries;
  for (const std::string& line : lines(text)) {
    if (starts_with(line, "#") || trim(line).empty()) {
      continue;
    }
    if (!starts_with(line, "import ") && !starts_with(line, "import\t")) {
      entries.push_back({std::string(trim(line)), false});
      continue;
    }
    // Python runs such a line. We follow only the calls whose argument is a literal, in the two ways that uv has
    // written them.
    for (std::size_t at = line.find(call); at != std::string::npos; at = line.find(call, at + 1)) {
      constexpr std::string_view decoding = "__import__(\"os\").fsdecode(";
      std::string_view argument = trim(std::string_view(line).substr(at + call.size()));
      argument.remove_prefix(starts_with(argument, decoding) ? decoding.size() : 0);
      if (const std::string directory = python_literal_at(argument); !directory.empty()) {
        entries.push_back({directory, true});
      }
    }
  }
  return entries;
}

VenvSettings parse_venv_settings(std::string_view text) {
  VenvSettings settings;
  for (const std::string& line : lines(text)) {
    const std::size_t equals = line.find('=');
    if (equals == std::string::npos) {
      continue;
    }
    // Python also strips a no-break space from the key.
    const std::string key = lower(trim(replace_all(line.substr(0, equals), "\xC2\xA0", " ")));
    const std::string_view value = trim(std::string_view(line).substr(equals + 1));
    if (key == "home") {
      settings.home = value;
    } else if (key == "version" || key == "version_info") {
      settings.version = Version::parse(value);
    } else if (key == "include-system-site-packages") {
      settings.includes_system_sites = equal_ignoring_case(value, "true");
    }
  }
  return settings;
}

Strings sites_of_venv(const Machine& machine, const std::string& venv, WheelTest holds_wheels) {
  const VenvSettings settings = parse_venv_settings(read_start(under(venv, "pyvenv.cfg"), 1U << 16U));
  Interpreter python{settings.version};
  for (const std::string& directory : python_directories(under(venv, "lib"), python)) {
    if (python.version.has_minor() && python.directory_name.empty() && is_directory(directory)) {
      python.directory_name = name_of(directory);
    }
  }
  SiteList sites{holds_wheels};
  add_sites(sites, venv, python);
  if (sites.directories.empty()) {
    add_sites(sites, venv, {});
  }
  if (settings.includes_system_sites && !settings.home.empty()) {
    add_base_sites(sites, machine, base_prefix(machine.absolute(settings.home), python), python);
  }
  return sites.directories;
}

std::optional<Strings> sites_of_interpreter(const Machine& machine, const std::string& python, WheelTest holds_wheels) {
  if (const std::string venv = venv_of_interpreter(python); !venv.empty()) {
    return sites_of_venv(machine, venv, holds_wheels);
  }
  const std::string file = real_path(python);
  const Interpreter interpreter = identify_interpreter(file);
  const std::string prefix = prefix_of_interpreter(file);
  if (read_start(file, 2) == "#!" || !has_standard_library(prefix, interpreter)) {
    return std::nullopt;
  }
  SiteList sites{holds_wheels};
  add_base_sites(sites, machine, prefix, interpreter);
  return sites.directories;
}

Strings sites_on_python_path(const Machine& machine, WheelTest holds_wheels) {
  Strings sites;
  for (const std::string& directory : machine.path_list("PYTHONPATH")) {
    if (holds_wheels(directory)) {
      add_unique(sites, real_path(directory));
    }
  }
  return sites;
}

std::string conda_environment_of(const std::string& python) {
  if (python.empty() || !venv_of_interpreter(python).empty()) {
    return {};
  }
  const std::string prefix = prefix_of_interpreter(real_path(python));
  return is_conda_prefix(prefix) ? prefix : "";
}

bool python_is_customised(const Machine& machine) {
  const auto customises = [](const std::string& entry) { return is_file(under(entry, "sitecustomize.py")); };
  return !machine.variable("PYTHONHOME").empty() || has_any(machine.path_list("PYTHONPATH"), customises);
}

std::string interpreter_in(const std::string& prefix) {
  for (const char* name : {"bin/python", "bin/python3", "Scripts/python.exe", "python.exe"}) {
    if (is_file(under(prefix, name))) {
      return under(prefix, name);
    }
  }
  return {};
}

std::string python_of(const Machine& machine, const Strings& environments) {
  for (const std::string& prefix : environments) {
    if (!prefix.empty() && !interpreter_in(prefix).empty()) {
      return interpreter_in(prefix);
    }
  }
  return machine.program_on_path({"python3", "python"});
}

std::string active_python(const Machine& machine) {
  return python_of(machine, {machine.path_variable("VIRTUAL_ENV"), machine.path_variable("CONDA_PREFIX")});
}

} // namespace cuda_pathfinder::core
