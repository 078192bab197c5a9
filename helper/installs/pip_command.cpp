#include "installs/pip_command.hpp"

#include "base/files.hpp"

namespace cuda_pathfinder::core {
namespace {

/// pip's options for the wheels of another platform.
std::string pip_platform_options(const Platform& target) {
  const bool is_arm = target.arch == Arch::aarch64;
  if (target.windows()) {
    return is_arm ? "--platform win_arm64" : "--platform win_amd64";
  }
  Strings options;
  for (const std::string tag : {"manylinux_2_28_", "manylinux_2_25_", "manylinux2014_"}) {
    options.push_back("--platform " + tag + (is_arm ? "aarch64" : "x86_64"));
  }
  return join(options, " ");
}

} // namespace

PipCommand pip_command_for(const Machine& machine, const std::string& site) {
  const std::string target_option = "--target " + shell_quote(site);
  if (machine.target != machine.host) {
    return {"pip install --only-binary=:all: " + pip_platform_options(machine.target) + " " + target_option, true};
  }

  // The directory is <prefix>/Lib/site-packages on Windows, and <prefix>/lib/python3.X/site-packages elsewhere.
  std::string prefix = parent_of(parent_of(site));
  std::string python = under(prefix, "Scripts/python.exe");
  if (!equal_ignoring_case(name_of(parent_of(site)), "lib")) {
    prefix = parent_of(prefix);
    python = under(prefix, "bin/python");
  }
  std::string active_prefix = machine.path_variable("VIRTUAL_ENV");
  if (active_prefix.empty()) {
    active_prefix = machine.path_variable("CONDA_PREFIX");
  }
  const bool is_active = same_file(prefix, active_prefix);
  const std::string venv_settings = read_start(under(prefix, "pyvenv.cfg"), 1U << 16U);

  if (contains(venv_settings, "\nuv =")) {
    return {is_active ? "uv pip install" : "uv pip install --python " + shell_quote(python)};
  }
  if (is_active) {
    return {"pip install"};
  }
  if (!venv_settings.empty()) {
    return {shell_quote(python) + " -m pip install"};
  }
  if (ends_with(site, "-packages")) {
    return {"pip install"};
  }
  return {"pip install " + target_option, true};
}

} // namespace cuda_pathfinder::core
