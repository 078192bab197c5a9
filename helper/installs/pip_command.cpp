#include "installs/pip_command.hpp"

#include "base/files.hpp"
#include "installs/conda_command.hpp"

namespace cuda_pathfinder::core {
namespace {

/// Whether the path has a directory that Python's tempfile has named after `prefix`.
bool is_below_temporary_directory(const std::string& path, std::string_view prefix) {
  constexpr std::size_t random_characters = 8;
  return has_any(split(path, "/"), [&](const std::string& part) {
    return starts_with(part, prefix) && part.size() == prefix.size() + random_characters;
  });
}

/// Whether pip, uv or `python -m build` has made this directory for one build.
bool is_isolated_build(const std::string& site) {
  return is_below_temporary_directory(site, "pip-build-env-") || is_below_temporary_directory(site, "build-env-") ||
         contains(site, "/builds-v0/.tmp");
}

std::string venv_settings(const std::string& venv) { return read_start(under(venv, "pyvenv.cfg"), 1U << 16U); }

/// Whether this is one of the environments that `uv run --with` puts on top of another. They lie in uv's cache.
bool is_layer_of_uv_run(const std::string& venv) {
  return contains(venv, "/archive-v0/") || contains(venv_settings(venv), "\nextends-environment");
}

/// The prefix of a directory such as <prefix>/lib/python3.12/site-packages, or <prefix>/Lib/site-packages on Windows.
std::string prefix_of_site(const std::string& site) {
  const std::string above = parent_of(parent_of(site));
  return equal_ignoring_case(name_of(parent_of(site)), "lib") ? above : parent_of(above);
}

/// The Python in `prefix` that uses the site; empty if there is none.
std::string python_of_site(const std::string& site, const std::string& prefix) {
  for (const std::string& name :
       Strings{"bin/" + name_of(parent_of(site)), "bin/python3", "bin/python", "python.exe"}) {
    if (is_file(under(prefix, name))) {
      return under(prefix, name);
    }
  }
  return {};
}

bool has_pip(const std::string& site, const std::string& prefix) {
  return is_directory(under(site, "pip")) || is_file(under(prefix, "bin/pip"));
}

PipCommand command_for_venv(const Machine& machine, const std::string& site, const std::string& venv) {
  const std::string python = shell_quote(under(venv, machine.host.windows() ? "Scripts/python.exe" : "bin/python"));
  const bool is_active = same_file(venv, machine.path_variable("VIRTUAL_ENV"));
  PipCommand command;
  if (contains(venv_settings(venv), "\nuv =")) {
    command.text = is_active ? "uv pip install" : "uv pip install --python " + python;
    // In a project, the next `uv sync` would remove what the project does not require.
    if (const std::string project = parent_of(venv); name_of(venv) == ".venv" && is_file(under(project, "uv.lock"))) {
      command.add_to_project = "uv add --project " + shell_quote(project);
    }
  } else if (!has_pip(site, venv)) {
    // The `pip` on PATH would be that of another Python.
    command.preparation = {python + " -m ensurepip"};
    command.text = python + " -m pip install";
  } else {
    command.text = is_active ? "pip install" : python + " -m pip install";
  }
  return command;
}

/// A distribution marks its Python like this, and pip then refuses to install into it.
bool is_externally_managed(const std::string& python) {
  const std::string file = real_path(python);
  return is_file(under(parent_of(parent_of(file)), "lib/" + name_of(file) + "/EXTERNALLY-MANAGED"));
}

PipCommand command_for_python(const Machine& machine, const std::string& python, bool is_user_site) {
  PipCommand command;
  if (is_externally_managed(python)) {
    // The venv also sees the wheels that this Python has now.
    command.preparation = {shell_quote(python) + " -m venv --system-site-packages .venv", ". .venv/bin/activate"};
    command.text = "pip install";
  } else if (same_file(parent_of(parent_of(python)), machine.path_variable("CONDA_PREFIX"))) {
    command.text = "pip install";
  } else {
    command.text = shell_quote(python) + (is_user_site ? " -m pip install --user" : " -m pip install");
  }
  return command;
}

} // namespace

Strings pip_platform_options(const Platform& target) {
  if (target.windows()) {
    return {"--platform", target.arch == Arch::aarch64 ? "win_arm64" : "win_amd64"};
  }
  // pip takes manylinux2014 to include the tags before it, but each later one stands only for itself.
  Strings options;
  for (const std::string tag : {"_2_28_", "_2_27_", "_2_26_", "_2_25_", "_2_18_", "2014_"}) {
    append(options, {"--platform", "manylinux" + tag + target.processor()});
  }
  return options;
}

PipCommand pip_command_for(const Machine& machine, const std::string& site) {
  using Kind = PipCommand::Kind;
  const std::string prefix = prefix_of_site(site);
  if (is_layer_of_uv_run(prefix)) {
    return {Kind::uv_run};
  }
  if (is_isolated_build(site)) {
    return {Kind::isolated_build};
  }
  const std::string target_option = "--target " + shell_quote(site);
  if (machine.target != machine.host) {
    return {Kind::target_directory,
            "pip install --only-binary=:all: " + join(pip_platform_options(machine.target), " ") + " " + target_option};
  }
  if (is_file(under(prefix, "pyvenv.cfg"))) {
    return command_for_venv(machine, site, prefix);
  }
  if (is_pixi_environment(prefix)) {
    return {Kind::pixi, pixi_command("add", prefix) + " --pypi", {}, pixi_command("reinstall", prefix)};
  }
  if (ends_with(site, "-packages")) {
    const bool is_user_site = name_of(prefix) == ".local" || same_file(prefix, machine.path_variable("PYTHONUSERBASE"));
    // Debian's /usr/bin/python3 installs below /usr/local.
    std::string python = python_of_site(
        site, name_of(site) == "dist-packages" && name_of(prefix) == "local" ? parent_of(prefix) : prefix);
    if (is_user_site) {
      python = machine.program_on_path({name_of(parent_of(site))});
    }
    if (!python.empty()) {
      return command_for_python(machine, python, is_user_site);
    }
  }
  return {Kind::target_directory, "pip install " + target_option};
}

} // namespace cuda_pathfinder::core
