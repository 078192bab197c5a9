#include "report/cmake_target_commands.hpp"

#include "report/cmake_syntax.hpp"

namespace cuda_pathfinder::core {
namespace {

// These are evaluated for the target that is being linked. cuda_pathfinder_wheel_install sets the property.
constexpr const char* is_for_wheel = "$<BOOL:$<TARGET_PROPERTY:_CUDA_PATHFINDER_WHEEL>>";
constexpr const char* is_not_for_wheel = "$<NOT:$<BOOL:$<TARGET_PROPERTY:_CUDA_PATHFINDER_WHEEL>>>";

std::string link_options_of(const CMakeTarget& target) {
  Strings options;
  const auto add = [&](const char* condition, const ArgumentGroups& groups) {
    for (const std::string& group : groups) {
      // nvcc's device link does not take these.
      options.push_back("$<HOST_LINK:" + cmake_if(condition, "SHELL:" + group) + ">");
    }
  };
  add(is_not_for_wheel, target.pin_arguments);
  add(is_for_wheel, target.wheel_pin_arguments);
  return cmake_list(options);
}

std::string link_libraries_of(const CMakeTarget& target) {
  Strings items = target.link_libraries;
  for (const std::string& group : target.repeated_pin_arguments) {
    // CMake takes an item for a flag only if it starts with a dash, and a group may start with a quote.
    items.push_back(cmake_if(is_not_for_wheel, "-Wl,--disable-new-dtags " + group));
  }
  return cmake_list(items);
}

std::string add_target_command(const CMakeTarget& target) {
  switch (target.type) {
  case CMakeTarget::Type::executable:
    return cmake_command("add_executable", {target.name, "IMPORTED GLOBAL"});
  case CMakeTarget::Type::shared_library:
    return cmake_command("add_library", {target.name, "SHARED IMPORTED GLOBAL"});
  case CMakeTarget::Type::static_library:
    return cmake_command("add_library", {target.name, "STATIC IMPORTED GLOBAL"});
  case CMakeTarget::Type::interface_library:
    break;
  }
  return cmake_command("add_library", {target.name, "INTERFACE IMPORTED GLOBAL"});
}

std::string define_target_commands(const CMakeTarget& target) {
  CMakeSettings properties{{"_CUDA_PATHFINDER", "ON"},
                           {"INTERFACE_INCLUDE_DIRECTORIES", cmake_list(target.include_directories)},
                           {"INTERFACE_COMPILE_DEFINITIONS", target.stamp_definition},
                           {"INTERFACE_LINK_LIBRARIES", link_libraries_of(target)},
                           {"INTERFACE_LINK_OPTIONS", link_options_of(target)}};
  if (target.type != CMakeTarget::Type::interface_library) {
    append(properties, {{"IMPORTED_LOCATION", target.location}, {"IMPORTED_SONAME", target.soname}});
  }
  if (!target.import_library.empty()) {
    properties.emplace_back("IMPORTED_IMPLIB", target.import_library);
  }
  if (!target.link_directories.empty()) {
    properties.emplace_back("INTERFACE_LINK_DIRECTORIES", cmake_list(target.link_directories));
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
  for (const ImportLibrary& library : targets.import_libraries_to_make) {
    script += cmake_command("_cuda_pathfinder_make_import_library",
                            {cmake_literal(library.file), cmake_literal(library.definitions)});
  }
  for (const CMakeTarget& target : targets.to_update) {
    script += cmake_command(
        "_cuda_pathfinder_update_target",
        {target.name, cmake_literal(cmake_list(target.include_directories)), cmake_literal(link_options_of(target))});
  }
  for (const CMakeTarget& target : targets.to_define) {
    script += define_target_commands(target);
  }
  return script;
}

} // namespace cuda_pathfinder::core
