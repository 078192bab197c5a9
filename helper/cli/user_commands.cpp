#include "cli/commands.hpp"

#include "cli/toolkit_commands.hpp"
#include "cmake_package/result_variables.hpp"
#include "diagnose/catalog_listing.hpp"
#include "diagnose/check.hpp"
#include "diagnose/doctor_output.hpp"
#include "diagnose/find_output.hpp"
#include "fetch/cache_listing.hpp"
#include "fetch/fetch_error.hpp"
#include "fetch/fetch_progress.hpp"
#include "fetch/fetching_search.hpp"
#include "find/cache_directory.hpp"
#include "lock/lock_command.hpp"
#include "messages/failure_message.hpp"
#include "pin/driver_stub.hpp"
#include "pin/generated_files.hpp"
#include "pin/pkg_config.hpp"
#include "platform/child_process.hpp"
#include "platform/process.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr const char* program_version = "cuda-pathfinder " CUDA_PATHFINDER_VERSION;

/// Where a command makes stubs of the driver; empty if there is no such place.
std::string made_stubs_directory(const Request& request, const Machine& machine) {
  const std::string work = request.work_directory.empty() ? cache_directory(machine) : request.work_directory;
  return work.empty() ? "" : under(work, "made");
}

Outcome run_find(const CommandLine& line, const Machine& machine) {
  Request request = search_request(line, machine);
  if (request.components.empty()) {
    request.components = default_components();
  }
  request.for_cmake = line.format == "cmake";
  if (request.work_directory.empty() && (line.format == "cmake" || line.format == "pkg-config")) {
    request.work_directory = default_work_directory(machine, request);
  }

  request.made_stubs_directory = made_stubs_directory(request, machine);
  const std::unique_ptr<FindRun> search = search_for_command(machine, request);
  FindRun& run = *search;
  const BuildPlan plan = plan_build(run.inventory, run.resolution);
  run.warn_about_old_driver();
  GeneratedFiles stubs{request.made_stubs_directory};
  add_made_stubs(run.resolution, machine.target, stubs);
  write_generated_files(stubs);
  const Resolution& resolution = run.resolution;
  LoadProbes probes;
  if (line.load) {
    probes = probe_libraries(resolution, machine, own_module());
  }

  Outcome outcome = outcome_of(resolution.required_failures(), machine.target);
  if (line.format == "text") {
    outcome.output = resolution_as_text(resolution, probes, run.notes);
    outcome.errors += as_lines(failure_message(resolution.optional_failures(), machine.target));
  } else if (line.format == "json") {
    outcome.output = resolution_as_json(run.inventory, resolution, plan, probes);
  } else if (line.format == "cmake") {
    outcome.output = resolution_as_cmake(resolution, plan_wheel(resolution));
  } else {
    // An incomplete .pc file would only fail later, and less clearly.
    if (resolution.has_all_required()) {
      GeneratedFiles generated{request.work_directory};
      const PkgConfigFile file = pkg_config_file(run.inventory, resolution, plan, generated);
      if (file.failure) {
        return outcome_of({{"pkg-config", &*file.failure}}, machine.target);
      }
      outcome.output = file.text;
      write_generated_files(generated);
    }
    outcome.errors += as_lines(run.notes.warnings, "warning: ");
  }
  return outcome;
}

Outcome run_doctor(const CommandLine& line, const Machine& machine, bool use_colour) {
  Request request = search_request(line, machine);
  if (request.components.empty()) {
    request.components = components_for_doctor();
  }
  // It only shows what a build would find, so --fetch mends nothing here.
  request.fetch.may_download = false;
  request.fetch.offer = FetchOffer::none;
  const std::unique_ptr<FindRun> search = search_for_command(machine, request);
  FindRun& run = *search;
  const BuildPlan plan = plan_build(run.inventory, run.resolution);
  const Diagnosis diagnosis = diagnose(run.inventory, run.resolution);

  Outcome outcome{diagnosis.conflicts().empty() ? ExitStatus::success : ExitStatus::not_found};
  if (line.format == "json") {
    outcome.output = diagnosis_as_json(run.inventory, diagnosis, plan);
  } else {
    outcome.output = std::string(program_version) + ", " + machine.target.text() + "\n" +
                     diagnosis_as_text(run.inventory, diagnosis, use_colour);
  }
  return outcome;
}

Outcome run_lock(CommandLine line, const Machine& machine) {
  line.inputs.fetch = true;
  // The variable is set for a whole CI job, and would keep this command from mending what it has refused.
  line.inputs.locked = line.inputs.locked.value_or(false);
  const Request request = search_request(line, machine);
  if (request.fetch.lock_file.empty()) {
    throw UsageError("`lock` needs a file, as in: cuda-pathfinder lock nvrtc --lock-file cuda.lock");
  }
  const LockChange change{line.updates_lock_file, !line.inputs.target.empty(), line.gcc_to_lock};
  if (request.fetch.is_locked && (change.updates || change.gcc != 0)) {
    throw UsageError("--locked forbids changing the lock file, so it does not go with --update or --gcc.");
  }
  try {
    return {ExitStatus::success, change_lock_file(change, request, machine)};
  } catch (const LockNotWritten& refusal) {
    return {ExitStatus::not_found, "", refusal.what()};
  }
}

Outcome run_cache(const CommandLine& line, const Machine& machine) {
  FetchProgress progress("cuda-pathfinder: ");
  const std::string directory = cache_directory(machine);
  WheelCache cache(directory, [&] { progress.waits_for_other_process(directory); });
  std::string text;
  if (line.operands.empty()) {
    text = "Fetched wheels in " + printable(cache.root()) + "\n" + cached_wheels_as_text(cache.all());
  } else if (line.operands.front() == "remove" && line.operands.size() > 1) {
    const std::vector<CachedWheel> wheels = wheels_named({line.operands.begin() + 1, line.operands.end()}, cache);
    text = "Removed\n" + cached_wheels_as_text(wheels);
    try {
      cache.remove(wheels);
    } catch (const FetchError& error) {
      return {ExitStatus::internal_error, "",
              as_lines(failure_message({{"cuda-pathfinder", &error.failure}}, machine.target))};
    }
  } else {
    throw UsageError("Write `cache` to list the fetched wheels, `cache remove <project>...` or `cache remove all`.");
  }
  return {ExitStatus::success, line.format == "json" ? json_document(cache_fields(cache)) : text};
}

Outcome run_list(const CommandLine& line) {
  if (!line.operands.empty()) {
    throw UsageError("`list` takes no component names.");
  }
  if (line.format == "json") {
    return {ExitStatus::success, catalog_as_json()};
  }
  if (line.format == "markdown") {
    return {ExitStatus::success, catalog_as_markdown()};
  }
  return {ExitStatus::success, catalog_as_text()};
}

/// The CMake package that was installed with this program.
std::string cmake_directory() {
  std::string directory = installed_cmake_package();
  if (directory.empty()) {
    throw UsageError("This program is not part of an installed copy: there is no CMake package beside " +
                     running_program() +
                     ".\nInstall CudaPathfinder, with `cmake --install` or pip, and ask the installed program.");
  }
  return directory;
}

} // namespace

Outcome run_user_command(const Strings& arguments, const Machine& this_machine, bool use_colour) {
  if (!arguments.empty() && arguments.front() == load_probe_command) {
    const bool understood = run_load_probe({arguments.begin() + 1, arguments.end()});
    return {understood ? ExitStatus::success : ExitStatus::wrong_usage};
  }
  const CommandLine line = parse_command_line(arguments);
  if (line.wants_help) {
    return {ExitStatus::success, help_text(line.command)};
  }
  if (line.wants_version) {
    return {ExitStatus::success, std::string(program_version) + "\n"};
  }
  if (line.wants_cmake_directory) {
    return {ExitStatus::success, cmake_directory() + "\n"};
  }
  Machine machine = machine_for(line.inputs, this_machine);
  machine.run = child_runner(line.child_time_limit);
  switch (*line.command) {
  case Command::find:
    return run_find(line, machine);
  case Command::doctor:
    return run_doctor(line, machine, use_colour);
  case Command::check:
    return check_paths(line.operands, line.inputs, line.stated_machine, machine, line.format == "json");
  case Command::toolkit:
    return run_toolkit_command(line, machine);
  case Command::run:
    return run_with_toolkit(line, machine);
  case Command::cache:
    return run_cache(line, machine);
  case Command::lock:
    return run_lock(line, machine);
  case Command::list:
    break;
  }
  return run_list(line);
}

} // namespace cuda_pathfinder::core
