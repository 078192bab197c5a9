// The commands that the CMake package puts into a build, apart from the launcher. They are not meant for users.
//
//   verify-target <built file> <settings>
//   write-loader <output> <settings> <link style> [<major>...]
//   wheel guard <output> <settings>
//   wheel preload <output> <settings> <built module> <preload.py>
//   wheel verify <installed module> [<directory that its run path may have>...]
//   prepare-bundle <directory> <target> <program> <targets of the build> <library>...
#include "cli/commands.hpp"

#include "build_check/build_settings.hpp"
#include "cmake_package/loader_table.hpp"
#include "messages/layout.hpp"
#include "pin/bundle.hpp"
#include "pin/generated_files.hpp"
#include "pin/inspection.hpp"
#include "python_module/module_check.hpp"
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

/// The guard, or else the preload of `module`.
std::string source_for_wheel(BuildSettings settings, const std::string& module) {
  const std::string file = module.empty() ? "" : prepare_to_check(module, settings.machine);
  Inventory inventory(settings.machine, settings.request);
  return module.empty() ? guard_source(inventory) : preload_values(inventory, file);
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
    write_or_throw(arguments[0], loader_source(settings.machine, settings.request.earlier, style,
                                               {arguments.begin() + 3, arguments.end()}));
  } else if (is_command("wheel guard", 2)) {
    write_or_throw(arguments[0], source_for_wheel(settings_among(arguments, /*had_platform=*/true, machine), ""));
  } else if (is_command("wheel preload", 4)) {
    const std::string values =
        source_for_wheel(settings_among(arguments, /*had_platform=*/false, machine), arguments[2]);
    write_or_throw(arguments[0], read_start(arguments[3], 1U << 20U) + values);
  } else if (is_command("prepare-bundle", 4)) {
    prepare_bundle(arguments[0], {arguments.begin() + 4, arguments.end()}, {arguments[1], arguments[2]},
                   split(arguments[3], ";"));
  } else {
    return std::nullopt;
  }
  return Outcome{};
}

} // namespace cuda_pathfinder::core
