#include "fetch/installer.hpp"

#include "base/files.hpp"

namespace cuda_pathfinder::core {
namespace {

std::string platform_tags_of(const Platform& target) {
  if (target.windows()) {
    return platform_tag_ending(target);
  }
  // pip takes manylinux2014 to include the tags before it, but each later one stands only for itself.
  std::string tags = "manylinux2014_" + target.processor();
  for (int minor = 17; minor <= target_glibc_minor; ++minor) {
    tags += " manylinux_2_" + std::to_string(minor) + "_" + target.processor();
  }
  return tags;
}

/// The environment wins over every pip.conf. Most settings, such as `prefix` and `root`, only bear on `pip install`.
void keep_only_index_settings(Installer& pip) {
  Variables& variables = pip.machine.variables;
  for (const char* name : {"quiet", "verbose", "pre", "require-hashes", "require-virtualenv", "require-venv"}) {
    variables[pip_variable_for(name)] = "0";
  }
  for (const char* name : {"constraint", "requirement", "log"}) {
    variables[pip_variable_for(name)] = pip.machine.host.windows() ? "nul" : "/dev/null";
  }
  variables["PIP_DISABLE_PIP_VERSION_CHECK"] = "1";
  if (pip.machine.variable("PIP_CACHE_DIR").empty()) {
    variables["PIP_NO_CACHE_DIR"] = "1";
  }
  for (const auto& [name, value] : pip.settings.of_pip_install) {
    variables[pip_variable_for(name)] = value;
  }
}

} // namespace

std::vector<DownloadedWheel> get_with_pip(Installer pip, const Download& download) {
  keep_only_index_settings(pip);
  const std::string directory = under(download.scratch, "download");
  // --no-input would turn the keyring off. pip cannot ask for a password all the same, since it has no input.
  const Strings arguments{"download",
                          "--no-deps",
                          "--only-binary=:all:",
                          "--progress-bar=off",
                          "--dest",
                          directory,
                          "-r",
                          Installer::write(download, "wanted.txt", download.wheels)};
  // The option would add to the user's setting, and the variable replaces it.
  pip.machine.variables.erase("PIP_PLATFORM");
  if (download.platform != pip.machine.host || pip.settings.pip_has_platform) {
    pip.machine.variables["PIP_PLATFORM"] = platform_tags_of(download.platform);
  }
  pip.check(download, pip.try_to_run(download, arguments));

  const Strings names = list_directory(directory);
  const PythonTools tools(pip.python, pip.machine);
  pip.check(download, tools.unpack(texts_of(names, [&](const std::string& name) { return under(directory, name); })));
  const std::vector<FileHash> hashes = tools.hashes_of(directory, names);
  std::vector<DownloadedWheel> wheels;
  for (std::size_t index = 0; index < names.size(); ++index) {
    PinnedWheel pin = wheel_in_file_name(names[index]);
    pin.hashes = words(hashes[index].hexadecimal);
    if (!pin.name.empty() && !pin.hashes.empty()) {
      wheels.push_back({pin, pin.hashes, under(directory, names[index] + ".files")});
    }
  }
  if (wheels.size() != download.wheels.size()) {
    pip.fail(download, "gave other files than were asked for");
  }
  return wheels;
}

} // namespace cuda_pathfinder::core
