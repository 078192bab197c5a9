#include "cmake_package/cmake_target_commands.hpp"

#include "messages/cmake_syntax.hpp"
#include <array>

namespace cuda_pathfinder::core {
namespace {

/// The condition that the target which is being linked has this link style. cmake/pin/link_style.cmake sets the
/// property, and cmake/cmake_package/targets.cmake tells our items from the project's by its name.
std::string has_link_style(LinkStyle style) {
  constexpr std::array names{"", "movable", "wheel"};
  return std::string("$<STREQUAL:$<TARGET_PROPERTY:_CUDA_PATHFINDER_LINK_STYLE>,") +
         names.at(static_cast<std::size_t>(style)) + ">";
}

/// The values of two properties of a target, for all link styles together.
struct PinningProperties {
  explicit PinningProperties(const CMakeTarget& target) {
    for (const auto& [style, groups] : target.pin_arguments) {
      for (const std::string& group : groups) {
        // nvcc's device link does not take these.
        link_options.push_back("$<HOST_LINK:" + cmake_if(has_link_style(style), "SHELL:" + group) + ">");
      }
      if (!target.pin_directory.empty() && (style != LinkStyle::pinned || target.default_style != LinkStyle::pinned)) {
        link_directories.push_back(cmake_if(has_link_style(style), target.pin_directory));
      }
    }
  }

  Strings link_options;
  Strings link_directories;
};

std::string add_target_command(const CMakeTarget& target) {
  if (target.type == CMakeTarget::Type::executable) {
    return cmake_command("add_executable", {target.name, "IMPORTED GLOBAL"});
  }
  constexpr std::array types{"INTERFACE", "SHARED", "STATIC"}; // in the order of CMakeTarget::Type
  return cmake_command("add_library",
                       {target.name, types.at(static_cast<std::size_t>(target.type)), "IMPORTED GLOBAL"});
}

std::string define_target_commands(const CMakeTarget& target) {
  const PinningProperties pinning(target);
  Strings link_directories = target.link_directories;
  append(link_directories, pinning.link_directories);

  CMakeSettings properties{{"_CUDA_PATHFINDER", "ON"},
                           {"INTERFACE_INCLUDE_DIRECTORIES", cmake_list(target.include_directories)},
                           {"INTERFACE_COMPILE_DEFINITIONS", target.stamp_definition},
                           {"INTERFACE_LINK_LIBRARIES", cmake_list(target.link_libraries)},
                           {"INTERFACE_LINK_OPTIONS", cmake_list(pinning.link_options)}};
  if (target.type != CMakeTarget::Type::interface_library) {
    append(properties, {{"IMPORTED_LOCATION", target.location}, {"IMPORTED_SONAME", target.soname}});
  }
  if (!target.import_library.empty()) {
    properties.emplace_back("IMPORTED_IMPLIB", target.import_library);
  }
  if (!link_directories.empty()) {
    properties.emplace_back("INTERFACE_LINK_DIRECTORIES", cmake_list(link_directories));
  }
  Strings arguments{target.name, "PROPERTIES"};
  append(arguments, cmake_arguments(properties));
  // The project, or another package, may have a target of this name already.
  return cmake_command("if", {"NOT TARGET", target.name}) + add_target_command(target) +
         cmake_command("set_target_properties", arguments) + cmake_command("endif", {});
}

} // namespace

std::string target_commands(const CMakeTargets& targets) {
  std::string script;
  if (!targets.import_libraries_to_make.empty()) {
    script += cmake_include_command("import_library.cmake");
  }
  for (const ImportLibrary& library : targets.import_libraries_to_make) {
    script += cmake_command("_cuda_pathfinder_make_import_library",
                            {cmake_literal(library.file), cmake_literal(library.definitions)});
  }
  for (const CMakeTarget& target : targets.to_update) {
    const PinningProperties pinning(target);
    script += cmake_command("_cuda_pathfinder_update_target",
                            {target.name, cmake_literal(cmake_list(target.include_directories)),
                             cmake_literal(cmake_list(pinning.link_options)),
                             cmake_literal(cmake_list(pinning.link_directories))});
  }
  for (const CMakeTarget& target : targets.to_define) {
    script += define_target_commands(target);
  }
  return script;
}

} // namespace cuda_pathfinder::core
