#include "cli/commands.hpp"

#include "cli/options.hpp"
#include "find/environments.hpp"
#include "inspect/load_probe.hpp"
#include "platform/child_process.hpp"
#include "platform/process.hpp"
#include "report/catalog_listing.hpp"
#include "report/check_output.hpp"
#include "report/cmake_script.hpp"
#include "report/doctor_output.hpp"
#include "report/failure_message.hpp"
#include "report/find_output.hpp"
#include "report/log.hpp"
#include "report/note_message.hpp"
#include "report/pkg_config.hpp"
#include "report/terms.hpp"
#include "select/resolve.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr const char* program_version = "cuda-pathfinder " CUDA_PATHFINDER_VERSION;

void require_format(const Invocation& call, const std::string& formats) {
  if (!has(words(formats), call.format)) {
    throw UsageError("`" + call.command + "` has no format \"" + call.format +
                     "\". Formats: " + join(words(formats), ", ") + ".");
  }
}

std::string problems_as_text(const std::vector<NamedFailure>& problems, const Platform& target) {
  return problems.empty() ? "" : join(failure_message(problems, target), "\n") + "\n";
}

std::string default_work_directory(const Machine& machine) {
  const std::string cache = machine.path_variable(machine.host.windows() ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
  const std::string home = machine.path_variable("HOME");
  return cache.empty() && home.empty() ? "" : under(cache.empty() ? under(home, ".cache") : cache, "cuda-pathfinder");
}

void write_generated_files(const GeneratedFiles& generated) {
  for (const auto& [path, content] : generated.content_by_path) {
    if (generated.work_directory.empty() || !write_file(path, content)) {
      throw std::runtime_error("cannot write " + path + "; give a writable directory with --work-dir.");
    }
  }
}

Outcome find_command(Invocation& call, Notes& notes, const Log& log) {
  require_format(call, "text json cmake pkg-config");
  Request& request = call.request;
  request.for_cmake = call.format == "cmake";
  if (request.work_directory.empty() && (request.for_cmake || call.format == "pkg-config")) {
    request.work_directory = default_work_directory(call.machine);
  }
  Inventory inventory(call.machine, request, notes);
  Resolution answer = resolve(inventory);
  const BuildPlan plan = plan_build(inventory, answer);
  GeneratedFiles generated{request.work_directory};
  LoadProbes probes;
  if (call.load) {
    probes = probe_libraries(answer, call.machine, own_module());
  }
  log.write(Log::debug, trace_messages(notes));
  for (const ResolvedComponent& result : answer.components) {
    if (!result.requested.spellings.empty()) {
      log.write(Log::info, component_summary(result));
    }
  }
  Outcome outcome{answer.has_all_required() ? 0 : 1};
  if (request.for_cmake) {
    outcome.output = answer_as_cmake(answer, plan, inventory, generated);
    write_generated_files(generated);
    return outcome;
  }
  outcome.errors = problems_as_text(answer.required_failures(), call.machine.target);
  if (call.format == "json") {
    outcome.output = resolution_as_json(inventory, answer, plan, probes);
  } else if (call.format == "text") {
    outcome.output = resolution_as_text(answer, probes, notes);
    outcome.errors += problems_as_text(answer.optional_failures(), call.machine.target);
  } else {
    outcome.output =
        answer.has_all_required() ? pkg_config_file(answer, plan_for_pkg_config(inventory, plan, generated)) : "";
    write_generated_files(generated);
    for (const std::string& warning : note_messages(notes).warnings) {
      outcome.errors += "warning: " + printable(warning) + "\n";
    }
  }
  return outcome;
}

Outcome doctor_command(Invocation& call, Notes& notes, const Log& log, bool colour) {
  require_format(call, "text json");
  if (call.request.components.empty()) {
    call.request.components = components_for_doctor();
  }
  Inventory inventory(call.machine, call.request, notes);
  const Diagnosis diagnosis = diagnose(inventory);
  const BuildPlan plan = plan_build(inventory, diagnosis.resolution);
  log.write(Log::debug, trace_messages(notes));
  const std::string title = std::string(program_version) + ", " + call.machine.target.text() + "\n";
  return {diagnosis.resolution.required_failures().empty() ? 0 : 1,
          call.format == "json" ? diagnosis_as_json(inventory, diagnosis, plan)
                                : title + diagnosis_as_text(inventory, diagnosis, colour)};
}

Outcome check_command(Invocation& call, Notes& notes) {
  require_format(call, "text json");
  if (call.operands.size() != 1) {
    throw UsageError("`check` takes one program or library.");
  }
  const std::string given = call.machine.absolute(call.operands[0]);
  const Binary binary = read_binary(given);
  if (binary.defect.has_value() || binary.format == Binary::Format::archive || !binary.platform ||
      binary.platform->arch == Arch::other) {
    throw UsageError(given + " " +
                     (!binary.defect ? "is no program or shared library of a platform that has CUDA"
                                     : describe_defect(*binary.defect, binary)) +
                     ".");
  }
  call.machine.target = *binary.platform;
  call.machine.cross = call.machine.cross || call.machine.target != call.machine.host;
  Inventory inventory(call.machine, call.request, notes);
  // `$ORIGIN` is a program's real directory, but that of the name by which a library was opened.
  const Inspection inspection =
      check_binary(inventory, binary.interpreter.empty() ? given : real_path(given), call.request.earlier);
  std::vector<NamedFailure> problems;
  for (const Failure& problem : inspection.failures) {
    problems.push_back({name_of(given), &problem});
  }
  return {problems.empty() ? 0 : 1,
          call.format == "json" ? inspection_as_json(inventory, inspection) : inspection_as_text(inventory, inspection),
          problems_as_text(problems, call.machine.target)};
}

Outcome list_command(const Invocation& call) {
  require_format(call, "text json markdown");
  if (!call.operands.empty()) {
    throw UsageError("`list` takes no names.");
  }
  if (call.format == "text") {
    return {0, catalog_as_text()};
  }
  return {0, call.format == "json" ? catalog_as_json() : catalog_as_markdown()};
}

Outcome dispatch(Invocation call, bool colour) {
  if (call.command == "help" || call.command == "version") {
    return {0, call.command == "help" ? help_text() : std::string(program_version) + "\n"};
  }
  if (call.command == "list") {
    return list_command(call);
  }
  call.machine.run = child_runner(call.time_limit);
  const Log log(call.machine);
  Notes notes;
  notes.tracing = log.wants(Log::debug);
  if (call.command == "check") {
    return check_command(call, notes);
  }
  SearchHints& hints = call.request.hints;
  hints.environments = follow_active_environments(call.machine, hints.environments, hints.python, notes);
  if (call.command == "find") {
    return find_command(call, notes, log);
  }
  if (call.command == "doctor") {
    return doctor_command(call, notes, log, colour);
  }
  throw UsageError((call.command.empty() ? "No command" : "Unknown command \"" + call.command + "\"") +
                   ". Commands: find, doctor, check, list. See `cuda-pathfinder --help`.");
}

} // namespace

Outcome run_command_line(const Strings& arguments, Machine machine, bool colour) {
  if (!arguments.empty() && arguments[0] == load_probe_command) {
    return {run_load_probe({arguments.begin() + 1, arguments.end()})};
  }
  try {
    return dispatch(parse_arguments(arguments, std::move(machine)), colour);
  } catch (const UsageError& error) {
    return {2, "", "cuda-pathfinder: " + printable(error.what()) + "\n"};
  } catch (const std::exception& error) {
    return {1, "", "cuda-pathfinder: " + printable(error.what()) + "\n"};
  }
}

} // namespace cuda_pathfinder::core
