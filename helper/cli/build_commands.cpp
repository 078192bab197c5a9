// The commands that the CMake package puts into a build, apart from the launcher. They are not meant for users.
//
//   verify-target <built file> <settings>
//   write-loader <output> <settings> <link style> [<major>...] [--headers=<way from a bundle to its headers>...]
//   wheel preload <output> <settings> <built module> <preload.py>
//   wheel verify <installed module> [<directory that its run path may have>...]
//   prepare-bundle <directory> <target> <program> <targets of the build> <library>...
//   install-in-bundle <licences|headers> <directory> <target> <program> <targets of the build> <source>...
//   finish-install <settings> <list of files>
#include "cli/commands.hpp"

#include "base/directory_trees.hpp"
#include "binary/elf_editor.hpp"
#include "build_check/build_settings.hpp"
#include "cmake_package/loader_table.hpp"
#include "messages/layout.hpp"
#include "pin/bundle.hpp"
#include "pin/bundle_contents.hpp"
#include "pin/generated_files.hpp"
#include "pin/inspection.hpp"
#include "pin/unpinning.hpp"
#include "platform/capabilities.hpp"
#include "python_module/module_check.hpp"
#include "python_module/plain_install.hpp"
#include "python_module/wheel_sources.hpp"

namespace cuda_pathfinder::core {
namespace {

/// Reads the settings that the second operand names. A build directory of version 1.0 names the selection there, and
/// has the platform or `--cross=<sysroot>` as the third, which is removed.
BuildSettings settings_among(Strings& operands, bool had_platform, const Machine& machine) {
  if (name_of(operands[1]) == "check.txt") {
    return BuildSettings::read(operands[1], machine);
  }
  CMakeVariables variables("CALL_SELECTION_FILE=" + operands[1]);
  if (operands.size() > 2 && starts_with(operands[2], "--cross=")) {
    variables.all.insert(
        {{"CMAKE_CROSSCOMPILING", "ON"}, {"CMAKE_SYSTEM_NAME", "Linux"}, {"CMAKE_SYSROOT", operands[2].substr(8)}});
  } else if (had_platform && operands.size() > 2) {
    variables.all["CALL_PLATFORM"] = operands[2];
    operands.erase(operands.begin() + 2);
  }
  return {variables, machine};
}

Outcome verify_target(const std::string& path, BuildSettings settings) {
  const std::string file = prepare_to_check(path, settings.machine);
  Inventory inventory(settings.machine, settings.request);
  const Inspection inspection = check_binary(inventory, file, settings.request.earlier);
  Outcome outcome = outcome_of(inspection.named_failures(), settings.machine.target);
  outcome.errors.insert(0, as_lines(inventory.notes.warnings, "warning: "));
  if (outcome.status == ExitStatus::success) {
    outcome.output =
        "CudaPathfinder: " + printable(name_of(file)) + " was checked against the selected NVIDIA libraries.\n";
  }
  return outcome;
}

std::string preload_of(BuildSettings settings, const std::string& module) {
  const std::string file = prepare_to_check(module, settings.machine);
  Inventory inventory(settings.machine, settings.request);
  return preload_values(inventory, file);
}

/// Installs a bundle's licences or headers, and prints the name of each file.
Outcome install_in_bundle(const Strings& operands, Machine machine) {
  const Strings sources(operands.begin() + 5, operands.end());
  machine.target = read_binary(sources.front()).platform.value_or(machine.target);
  const Request request;
  Inventory inventory(machine, request);
  const BundleFiles files =
      operands[0] == "headers" ? headers_for_bundle(sources) : licences_for_bundle(inventory, sources);
  const std::string& directory = operands[1];
  prepare_bundle(directory, files, {operands[2], operands[3]}, split(operands[4], ";"));
  Outcome outcome{ExitStatus::success, "", as_lines(inventory.notes.warnings)};
  for (const auto& [name, source] : files) {
    const std::string copy = under(directory, name);
    if (const std::string error = is_file(copy) ? "" : copy_file_to(source, copy); !error.empty()) {
      throw std::runtime_error("Cannot write " + copy + ": " + error + ".");
    }
    outcome.output += name + "\n";
  }
  return outcome;
}

/// `list` has the settings of the install, as cmake/pin/finish_install.cmake writes them.
void finish_install(const std::string& settings_file, const std::string& list, const Machine& machine) {
  const CMakeVariables settings(read_start(settings_file, CMakeVariables::size_limit));
  const CMakeVariables install(read_start(list, CMakeVariables::size_limit));
  const WheelLayout layout(settings, machine.absolute(install.text("PREFIX")), machine);
  const std::string staging = machine.variable("DESTDIR");
  const Strings files = install.list("FILES");
  const std::string work_directory = parent_of(settings_file);
  const bool gets_libraries_elsewhere = other_component_collects_libraries(work_directory, install.text("COMPONENT"));
  for (const std::string& path : files) {
    const std::string file = staging + path;
    const Binary binary = read_binary(file);
    if (is_link(file) || binary.defect || binary.dynamic_section.size == 0) {
      continue;
    }
    const std::string linked = binary.runpath.value_or(binary.rpath.value_or(""));
    keep_capabilities(file, [&] {
      if (const std::optional<std::string> run_path = run_path_in_wheel(machine.absolute(path), linked, layout)) {
        edit_dynamic_section(file, {std::nullopt, run_path});
      }
      remove_pin_traces(work_directory, file, files, gets_libraries_elsewhere);
    });
  }
}

} // namespace

std::optional<Outcome> run_build_command(Strings arguments, const Machine& machine) {
  // Takes the command's name off the arguments, if they have it and enough operands.
  const auto is_command = [&](const std::string& name, std::size_t least_operands) {
    const Strings start = words(name);
    if (arguments.size() < start.size() + least_operands ||
        !std::equal(start.begin(), start.end(), arguments.begin())) {
      return false;
    }
    arguments.erase(arguments.begin(), arguments.begin() + static_cast<std::ptrdiff_t>(start.size()));
    return true;
  };
  if (is_command("verify-target", 2)) {
    return verify_target(arguments[0], settings_among(arguments, /*had_platform=*/false, machine));
  }
  if (is_command("wheel verify", 1)) {
    const Binary binary = read_binary(arguments[0]);
    const Inspection inspection{arguments[0], {}, shipping_faults(binary, {arguments.begin() + 1, arguments.end()})};
    return outcome_of(inspection.named_failures(), binary.platform.value_or(Platform{}));
  }
  if (is_command("write-loader", 3)) {
    const BuildSettings settings = settings_among(arguments, /*had_platform=*/true, machine);
    const std::string style = arguments.at(2);
    Strings majors;
    Strings headers;
    for (const std::string& word : Strings(arguments.begin() + 3, arguments.end())) {
      (starts_with(word, "--headers=") ? headers : majors).push_back(word.substr(word.find('=') + 1));
    }
    Inventory inventory(settings.machine, settings.request);
    write_or_throw(arguments[0], loader_source(inventory, style, majors, headers));
  } else if (is_command("wheel guard", 2)) {
    write_or_throw(arguments[0], ""); // a build directory of version 1.0 compiles this file, until CMake runs again
  } else if (is_command("wheel preload", 4)) {
    const std::string values = preload_of(settings_among(arguments, /*had_platform=*/false, machine), arguments[2]);
    write_or_throw(arguments[0], read_start(arguments[3], 1U << 20U) + values);
  } else if (is_command("prepare-bundle", 4)) {
    BundleFiles files;
    std::for_each(arguments.begin() + 4, arguments.end(),
                  [&](const std::string& file) { files[name_of(file)] = file; });
    prepare_bundle(arguments[0], files, {arguments[1], arguments[2]}, split(arguments[3], ";"));
  } else if (is_command("install-in-bundle", 6)) {
    return install_in_bundle(arguments, machine);
  } else if (is_command("finish-install", 2)) {
    finish_install(arguments[0], arguments[1], machine);
  } else {
    return std::nullopt;
  }
  return Outcome{};
}

} // namespace cuda_pathfinder::core
