#include "find/python_sites.hpp"

#include "base/files.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The directories in `lib` that a Python may have, such as `python3.13t`. If `version` is unknown, those of any.
Strings python_directories(const std::string& lib, const Version& version) {
  if (!version.has_minor()) {
    return list_matching(lib, {"py", Placeholder::any_text, "3.", Placeholder::any_text});
  }
  const std::string number = version.release().text();
  return {under(lib, "python" + number), under(lib, "python" + number + "t"), under(lib, "pypy" + number)};
}

void add_sites(Strings& sites, const std::string& prefix, const Version& version, const char* name = "site-packages") {
  for (const char* lib : {"lib64", "lib"}) {
    for (const std::string& directory : python_directories(under(prefix, lib), version)) {
      if (is_directory(under(directory, name))) {
        add_unique(sites, real_path(under(directory, name)));
      }
    }
  }
  if (is_directory(under(prefix, "Lib/site-packages"))) {
    add_unique(sites, real_path(under(prefix, "Lib/site-packages")));
  }
}

void add_user_site(Strings& sites, const Machine& machine, const Version& version) {
  if (!machine.variable("PYTHONNOUSERSITE").empty() || !version.has_minor()) {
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
  add_sites(sites, base, version);
  const std::string site = under(base, "Python" + replace_all(version.release().text(), ".", "") + "/site-packages");
  if (windows && is_directory(site)) {
    add_unique(sites, site);
  }
}

/// The sites of an installed Python, as opposed to those of a venv that is based on it.
void add_base_sites(Strings& sites, const Machine& machine, const std::string& prefix, const Version& version) {
  add_user_site(sites, machine, version);
  if (is_directory(under(prefix, "lib/python3/dist-packages"))) { // Debian
    add_sites(sites, under(prefix, "local"), version, "dist-packages");
    add_unique(sites, under(prefix, "lib/python3/dist-packages"));
    add_sites(sites, prefix, version, "dist-packages");
    return;
  }
  if (name_of(prefix) == "usr") { // Fedora
    add_sites(sites, under(prefix, "local"), version);
  }
  add_sites(sites, prefix, version);
}

/// From a name such as `python3.12`, or on Windows from the `python312.dll` beside it.
Version version_of_interpreter(const std::string& file) {
  const std::string name = name_of(file);
  if (starts_with(name, "python3.")) {
    return Version::parse(name.substr(6));
  }
  for (const std::string& dll : list_matching(parent_of(file), {"python3", Placeholder::any_version, ".dll"})) {
    if (const Version minor = Version::parse(name_of(dll).substr(7)); minor.known()) {
      return {3, minor.major_number()};
    }
  }
  return {};
}

/// Python recognises its own prefix by the file os.py, and so do we.
bool has_standard_library(const std::string& prefix, const Version& version) {
  Strings directories{under(prefix, "Lib")};
  if (version.has_minor()) {
    append(directories, python_directories(under(prefix, "lib"), version));
    append(directories, python_directories(under(prefix, "lib64"), version));
  }
  return std::any_of(directories.begin(), directories.end(),
                     [](const std::string& directory) { return is_file(under(directory, "os.py")); });
}

} // namespace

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

Strings sites_of_venv(const Machine& machine, const std::string& venv) {
  const VenvSettings settings = parse_venv_settings(read_start(under(venv, "pyvenv.cfg"), 1U << 16U));
  Strings sites;
  add_sites(sites, venv, settings.version);
  if (sites.empty()) {
    add_sites(sites, venv, {});
  }
  if (settings.includes_system_sites && !settings.home.empty()) {
    const std::string home = real_path(machine.absolute(settings.home));
    add_base_sites(sites, machine, name_of(home) == "bin" ? parent_of(home) : home, settings.version);
  }
  return sites;
}

std::optional<Strings> sites_of_interpreter(const Machine& machine, const std::string& python) {
  for (const std::string& venv : {parent_of(python), parent_of(parent_of(python))}) {
    if (is_file(under(venv, "pyvenv.cfg"))) {
      return sites_of_venv(machine, venv);
    }
  }
  const std::string file = real_path(python);
  const Version version = version_of_interpreter(file);
  const std::string prefix = ends_with(lower(file), ".exe") ? parent_of(file) : parent_of(parent_of(file));
  if (read_start(file, 2) == "#!" || !has_standard_library(prefix, version)) {
    return std::nullopt;
  }
  Strings sites;
  add_base_sites(sites, machine, prefix, version);
  return sites;
}

bool python_is_customised(const Machine& machine) {
  const Strings path = machine.path_list("PYTHONPATH");
  return !machine.variable("PYTHONHOME").empty() || std::any_of(path.begin(), path.end(), [](const std::string& entry) {
    return is_file(under(entry, "sitecustomize.py"));
  });
}

std::string interpreter_in(const std::string& prefix) {
  for (const char* name : {"bin/python", "bin/python3", "Scripts/python.exe", "python.exe"}) {
    if (is_file(under(prefix, name))) {
      return under(prefix, name);
    }
  }
  return {};
}

} // namespace cuda_pathfinder::core
