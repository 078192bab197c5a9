#include "fetch/installer.hpp"

#include "base/files.hpp"
#include "fetch/installer_errors.hpp"
#include "platform/child_process.hpp"

namespace cuda_pathfinder::core {
namespace {

ChildResult run_quietly(Strings command, const Strings& arguments, const Machine& machine) {
  append(command, arguments);
  return run_installer(command, machine.variables, [](const std::string&) {});
}

} // namespace

std::string platform_tag_ending(const Platform& platform) {
  if (platform.windows()) {
    return platform.arch == Arch::aarch64 ? "win_arm64" : "win_amd64";
  }
  return platform.processor();
}

Installer Installer::find(const Machine& machine, const SearchHints& hints) {
  const std::string pip = machine.program_on_path({"pip3", "pip"});
  Installer installer;
  installer.machine = machine;
  installer.python = python_for_fetching(machine, hints);
  installer.settings = read_index_settings(machine, {pip, installer.python}, hints.project_directory);
  Variables& variables = installer.machine.variables;
  // Under pip's build isolation, this hides pip itself.
  variables.erase("PYTHONPATH");
  variables["PYTHONDONTWRITEBYTECODE"] = "1";
  // On Windows, pip would crash when it prints a path with a letter that the system's code page lacks.
  variables["PYTHONIOENCODING"] = "utf-8";
  variables["UV_PYTHON_DOWNLOADS"] = "never";
  variables["NO_COLOR"] = "1";

  const std::string named = machine.variable("CUDA_PATHFINDER_INSTALLER");
  for (const InstallerKind kind : installers_to_try(installer.settings, named)) {
    installer.is_uv = kind == InstallerKind::uv;
    installer.command = {installer.is_uv ? machine.program_on_path({"uv"}) : pip};
    if (kind == InstallerKind::pip_of_python) {
      installer.command = {installer.python, "-m", "pip"};
    }
    if (installer.command.front().empty()) {
      continue;
    }
    const ChildResult answer = run_quietly(installer.command, {"--version"}, installer.machine);
    if (answer.failure) {
      continue;
    }
    installer.version = Version::parse(replace_all(answer.output, installer.name() + " ", ""));
    if (installer.is_uv && installer.python.empty()) {
      const ChildResult found = run_quietly(installer.command, {"python", "find", "--no-cache"}, installer.machine);
      installer.python = found.failure || lines(found.output).empty() ? "" : lines(found.output).back();
    }
    if (installer.python.empty()) {
      throw fetch_error::no_python(installer.name());
    }
    return installer;
  }
  throw fetch_error::no_installer(lower(trim(named)));
}

std::vector<DownloadedWheel> Installer::get(const Download& download) const {
  return is_uv ? get_with_uv(*this, download) : get_with_pip(*this, download);
}

std::string Installer::write(const Download& download, const std::string& name, const std::string& content) {
  std::string file = under(download.scratch, name);
  if (!write_file(file, content)) {
    throw fetch_error::cache_not_writable(download.scratch, "Cannot write " + name);
  }
  return file;
}

std::string Installer::write(const Download& download, const std::string& name,
                             const std::vector<WheelRequirement>& wheels) {
  std::string text;
  for (const WheelRequirement& wheel : wheels) {
    text += wheel.text();
    for (const std::string& hash : wheel.hashes) {
      text += " --hash=sha256:" + hash;
    }
    text += "\n";
  }
  return write(download, name, text);
}

ChildResult Installer::try_to_run(const Download& download, const Strings& arguments) const {
  // Its temporary files may be too large for /tmp, and here they are cleared away after a kill.
  Variables variables = machine.variables;
  variables[machine.host.windows() ? "TMP" : "TMPDIR"] = download.scratch;
  Strings whole = command;
  append(whole, arguments);
  ChildResult result = run_installer(whole, variables, download.watch);
  const Strings of_pip = texts_of(settings.of_pip, [](const auto& setting) { return setting.second; });
  result.output = without_passwords_in(join(of_pip, " ") + " " + settings.of_uv, result.output);
  return result;
}

void Installer::check(const Download& download, const ChildResult& result) const {
  if (result.failure) {
    const Strings wanted = texts_of(download.wheels, std::mem_fn(&WheelRequirement::text));
    throw fetch_error::installer_failed(name(), version, join(wanted, ", "), result);
  }
}

void Installer::fail(const Download& download, const std::string& what) const {
  throw fetch_error::installer_failed(name(), version, download.wheels.front().text(), {"", ChildFailure{what}});
}

} // namespace cuda_pathfinder::core
