#include "python_module/plain_install.hpp"

#include "base/files.hpp"
#include "base/paths.hpp"
#include "catalog/file_names.hpp"
#include "find/python_sites.hpp"

namespace cuda_pathfinder::core {
namespace {

std::string placeholder_start() {
  return "$ORIGIN/placeholder-for-cuda-pathfinder-wheel" + std::string(400, '_') + "/";
}

std::string way_up(const std::string& relative_directory) {
  return join(texts_of(split(relative_directory, "/"), [](const std::string& /*part*/) { return "../"; }), "");
}

bool has_nvidias_library(const std::string& directory) {
  return has_any(list_directory(directory),
                 [](const std::string& name) { return library_with_file_name(name, Platform{}) != nullptr; });
}

} // namespace

std::string wheel_placeholder(const std::string& directory) { return placeholder_start() + directory; }

std::string site_below_prefix(const std::string& site) { return "lib/" + name_of(parent_of(site)) + "/site-packages"; }

WheelLayout::WheelLayout(const CMakeVariables& settings, const std::string& prefix, const Machine& machine)
    : is_plain_install(settings.is_true("CALL_BUILDS_WHEEL")),
      local_directories(settings.list("CALL_EDITABLE_DIRECTORIES")) {
  own_directories = split(settings.text("CALL_INSTALL_RUN_PATHS"), ";:");
  const auto any_site = [](const std::string& /*site*/) { return true; };
  const Strings sites = sites_of_interpreter(machine, settings.text("Python_EXECUTABLE"), any_site).value_or(Strings());
  const std::string from_top = site_below_prefix(sites.empty() ? "python3/site-packages" : sites.front()) + "/";
  const std::string site = settings.text("SKBUILD_PLATLIB_DIR");
  // The prefix is site-packages, or wheel.install-dir below it.
  const std::string configured = machine.absolute(settings.text("CMAKE_INSTALL_PREFIX"));
  const std::string below = !site.empty() && is_within(configured, site) ? configured.substr(site.size()) : "";
  // auditwheel moves a program that needs a library of its own into a directory of site-packages.
  ways_to_site = {{settings.text("SKBUILD_SCRIPTS_DIR"), {"../" + from_top, "../"}},
                  {settings.text("SKBUILD_DATA_DIR"), {from_top}},
                  {site, {""}},
                  {prefix, {way_up(below)}}};
}

std::optional<std::string> run_path_in_wheel(const std::string& file, const std::string& run_path,
                                             const WheelLayout& layout) {
  const std::string start = placeholder_start();
  const auto is_nvidias = [](const std::string& directory) {
    return is_absolute(directory) && has_nvidias_library(directory);
  };
  if (!contains(run_path, start) && !(layout.is_plain_install && has_any(split(run_path, ":"), is_nvidias))) {
    return std::nullopt;
  }
  const auto* place = first_where(layout.ways_to_site,
                                  [&](const auto& each) { return !each.first.empty() && is_within(file, each.first); });
  const auto add_in_site = [&](Strings& entries, const std::string& directory) {
    const std::string up = place != nullptr ? way_up(parent_of(file).substr(place->first.size())) : "";
    for (const std::string& way : place != nullptr ? place->second : Strings{""}) {
      add_unique(entries, join({"$ORIGIN/", up, way, directory}, ""));
    }
  };
  Strings wheels;
  Strings others = layout.local_directories;
  for (const std::string& directory : split(run_path, ":")) {
    constexpr std::string_view in_site = "/site-packages/";
    const bool is_of_build_machine = is_absolute(directory) && layout.local_directories.empty();
    if (starts_with(directory, start)) {
      add_in_site(wheels, directory.substr(start.size()));
    } else if (is_of_build_machine && is_nvidias(directory)) {
      continue;
    } else if (is_of_build_machine && contains(directory, in_site)) {
      // Another package's libraries, such as PyTorch's, in an environment that may be only the build's.
      add_in_site(others, directory.substr(directory.rfind(in_site) + in_site.size()));
    } else if (!is_of_build_machine || has(layout.own_directories, directory)) {
      add_unique(others, directory);
    }
  }
  add_all_unique(wheels, others);
  return join(wheels, ":");
}

} // namespace cuda_pathfinder::core
