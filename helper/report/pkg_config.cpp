#include "report/pkg_config.hpp"

#include "report/component_summary.hpp"

namespace cuda_pathfinder::core {
namespace {

std::string escaped_for_pkg_config(const std::string& text) {
  constexpr std::string_view special = " \t\"'\\#{";
  std::string result;
  for (const char character : text) {
    if (special.find(character) != std::string_view::npos) {
      result += '\\';
    }
    result += character;
  }
  return result;
}

Strings linker_arguments(const PkgConfigPlan& plan) {
  Strings arguments;
  if (plan.needs_rpath_tag) {
    arguments.emplace_back("-Wl,--disable-new-dtags");
  }
  for (const std::string& directory : plan.run_path) {
    arguments.push_back("-Wl,-rpath," + escaped_for_pkg_config(directory));
  }
  for (const std::string& input : plan.forced_inputs) {
    arguments.push_back("-Wl,--push-state,--no-as-needed," + escaped_for_pkg_config(input) + ",--pop-state");
  }
  for (const std::string& library : plan.libraries) {
    arguments.push_back(escaped_for_pkg_config(library));
  }
  for (const std::string& name : plan.system_libraries) {
    arguments.push_back("-l" + name);
  }
  return arguments;
}

} // namespace

std::string pkg_config_file(const Resolution& resolution, const PkgConfigPlan& plan) {
  std::string text;
  Strings names;
  for (const ResolvedComponent& resolved : resolution.components) {
    text += "# " + component_summary(resolved) + "\n";
    if (resolved.found() && !resolved.is_dependency) {
      names.push_back(resolved.name());
      text += replace_all(resolved.name(), "-", "_") + "_path=" + escaped_for_pkg_config(resolved.path()) + "\n";
    }
  }
  Strings compiler_arguments;
  for (const std::string& directory : plan.include_path) {
    compiler_arguments.push_back("-I" + escaped_for_pkg_config(directory));
  }
  text += "\nName: cuda-pathfinder\n";
  text += "Description: " + join(names, ", ") + "\n";
  text += "Version: " + (resolution.cuda.known() ? resolution.cuda.text() : "0") + "\n";
  text += "Cflags: " + join(compiler_arguments, " ") + "\n";
  text += "Libs: " + join(linker_arguments(plan), " ") + "\n";
  return text;
}

} // namespace cuda_pathfinder::core
