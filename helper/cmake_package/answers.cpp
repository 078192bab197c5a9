#include "cmake_package/answers.hpp"

#include "cmake_package/answer.hpp"
#include "cmake_package/fallback.hpp"
#include "cmake_package/language_answers.hpp"
#include "cmake_package/result_variables.hpp"
#include "drop_in/cuda_compiler.hpp"
#include "drop_in/lacking_parts.hpp"
#include "drop_in/project_needs.hpp"
#include "drop_in/run_variables.hpp"
#include "fetch/lock_file.hpp"
#include "messages/failure_message.hpp"
#include "pin/generated_files.hpp"
#include "select/host_python.hpp"

namespace cuda_pathfinder::core {
namespace {

/// What was found. A required component that was not found is left to the error.
Strings component_lines(const Resolution& resolution) {
  Strings lines;
  for (const ResolvedComponent& resolved : resolution.components) {
    if (resolved.requested.is_named_in_this_call() && (resolved.found() || !resolved.requested.required)) {
      lines.push_back(resolved.summary());
    }
  }
  return lines;
}

std::string answer_package(const PackageQuestion& question) {
  Request request = request_of(question);
  if (request.components.empty() && question.loader_spellings.empty()) {
    request.components = default_components();
  }
  Answer answer(question, request);
  const Resolution& resolution = answer.run->resolution;
  answer.make_toolkit_directory();
  // The drop-in's toolkit is the whole install, of which this call may ask for a part.
  if (!question.is_script && !question.has_drop_in) {
    link_toolkit_directory(answer.directory, request.work_directory);
  }
  answer.set_variables(package_variables(resolution, plan_wheel(resolution)));
  answer.set_variables({{"CudaPathfinder_TOOLKIT_DIR", answer.directory ? answer.directory->path : ""}});
  for (const std::string& spelling : question.loader_spellings) {
    answer.set_variables({{"CudaPathfinder_" + spelling + "_FOUND", cmake_bool(question.has_cxx)}});
  }
  const Failure needs_cxx{"loader_needs_cxx",
                          {"The loader is written in C++, and that language is not enabled."},
                          {"call enable_language(CXX) before find_package."}};
  answer.set_outcome("CudaPathfinder", std::vector<NamedFailure>(question.requires_loader && !question.has_cxx ? 1 : 0,
                                                                 {std::string(loader_component_name), &needs_cxx}));

  const ResolvedComponent* nvcc = resolution.entry_of("nvcc");
  if (!question.is_script && !question.has_drop_in && nvcc != nullptr && nvcc->requested.is_named_in_this_call()) {
    answer.change_cache(answer.give_toolkit(Stage::search, ToolkitReach::compiler));
    if (const std::optional<Failure> failure =
            check_compiler_has_runtime(answer.run->inventory, resolution, answer.directory)) {
      answer.warn_about_compiler(*failure);
    }
  } else {
    answer.change_cache(cache_changes(question.cache, Stage::later, {}));
  }
  answer.select(TargetNames{question.needs_import_libraries});
  if (question.has_cxx && !question.is_script) {
    answer.script +=
        cmake_include_command("../loader/loader.cmake") + cmake_command("_cuda_pathfinder_define_loader", {});
  }
  answer.print(component_lines(resolution));
  return answer.finish();
}

std::string answer_module(const ModuleQuestion& question) {
  Answer answer(question, request_of(question));
  const Resolution& resolution = answer.run->resolution;
  answer.set_variables(package_variables(resolution, plan_wheel(resolution)));
  answer.set_outcome(question.package);
  answer.change_cache(cache_changes(question.cache, Stage::later, {}));
  answer.select(TargetNames{question.needs_import_libraries, nullptr, question.package, question.version});
  answer.print(component_lines(resolution));
  return answer.finish();
}

Request toolkit_request(const ToolkitQuestion& question) {
  Request request = request_of(question);
  ask_for_whole_toolkit(request, question.machine.target);
  ask_for_needs(request, question.needs);
  return request;
}

/// Without fetching they serve only for messages, so a build directory looks for them once.
Strings needs_of_project(const ToolkitQuestion& question) {
  const std::string file = under(question.inputs.work_directory, "probes/needs");
  if (is_file(file) && !question.inputs.fetch.value_or(false)) {
    return lines(read_start(file, CMakeVariables::size_limit));
  }
  Strings names = scan_project({question.inputs.base_directory}).names;
  write_or_throw(file, as_lines(names));
  return names;
}

/// The project may do without what is lacking, so this is no warning.
std::string say_what_is_lacking(FindRun& run, const Strings& needs) {
  const ResolvedComponent& runtime = *run.resolution.entry_of("cudart");
  if (!runtime.found()) {
    const Failure failure = lacking_runtime(run, needs);
    const Strings lines = failure_message({{"No usable CUDA was found", &failure}}, run.machine.target);
    return cmake_print_command("STATUS", "CudaPathfinder: " + join(lines, "\n   "));
  }
  const std::optional<Failure> failure = lacking_parts(run, needs, "The project mentions");
  if (!failure) {
    return {};
  }
  Strings lines = failure_message({{"CudaPathfinder", &*failure}}, run.machine.target);
  if (!failure->advice.empty()) {
    lines.emplace_back("  If the project has gone without it, add --fresh to the next configure.");
  }
  return cmake_print_command("STATUS", join(lines, "\n   "));
}

/// This selects nothing for good, since the project may yet steer the search.
std::string answer_drop_in_start(ToolkitQuestion question) {
  question.needs = needs_of_project(question);
  Answer answer(question, toolkit_request(question));
  answer.script += cmake_state_commands({{"needs", cmake_list(question.needs)}});
  const Resolution& resolution = answer.run->resolution;
  if (const Strings refusal = check_inherited_entries(question.cache, resolution); !refusal.empty()) {
    throw StopConfigure{refusal, carry_out(cache_changes_at_end(question.cache), question.cache, question.machine)};
  }
  if (resolution.has_all_required()) {
    answer.make_toolkit_directory();
  }
  const CacheChanges changes = answer.give_toolkit(Stage::start, ToolkitReach::searches);
  answer.change_cache(changes);
  answer.hide_stub_directories();
  if (answer.judge_compiler() && !changes.ledger.offered_cudacxx.empty()) {
    answer.script += cmake_print_command("STATUS", "CudaPathfinder: " + resolution.entry_of("nvcc")->summary());
  }
  answer.script += say_what_is_lacking(*answer.run, question.needs);
  return answer.finish();
}

/// If this fails, the project may ask for another version, so the call must then leave no trace.
std::string answer_cuda_toolkit(const ToolkitQuestion& question) {
  Answer answer(question, toolkit_request(question));
  const Resolution& resolution = answer.run->resolution;
  if (!resolution.has_all_required()) {
    answer.set_outcome(question.package);
    return answer.finish();
  }
  answer.make_toolkit_directory();
  const CudaToolkit toolkit = describe_cuda_toolkit(answer.plan, question.cuda_compiler_version, answer.directory);
  const CMakeSettings variables = toolkit_variables(toolkit);
  answer.set_variables(variables);
  if (!question.version.accepts(toolkit.version)) {
    const Failure failure{"unsuitable_toolkit_version",
                          {"Version " + question.version.text + (question.version.exact ? " exactly" : "") +
                           " was asked for, but " + toolkit.location + " is version " + toolkit.version.text() + "."},
                          {"set CUDAToolkit_ROOT or CudaPathfinder_REQUIRE_CUDA to select another install."}};
    answer.set_outcome(question.package, {{question.package, &failure}});
    return answer.finish();
  }
  answer.set_outcome(question.package);

  CacheChanges changes = answer.give_toolkit(Stage::search, ToolkitReach::searches_and_trial_links);
  // Our targets are global, so a directory that sees them may skip its own find_package and still read these.
  for (const auto& [name, value] : variables) {
    changes.set(question.cache.entries, name, {"INTERNAL", value}, Claim::Origin::set_for_one_configure);
  }
  // With a dependency provider, CMake would take this entry for its answer to each later call.
  if (!question.may_have_dependency_provider) {
    changes.set(question.cache.entries, "CUDAToolkit_FOUND", {"INTERNAL", "TRUE"},
                Claim::Origin::set_for_one_configure);
  }
  for (const auto& [name, value] : toolkit_cache_entries(toolkit, resolution)) {
    changes.set(question.cache.entries, name, {"INTERNAL", value}, Claim::Origin::set_by_us);
  }
  answer.change_cache(changes);
  answer.judge_compiler();
  answer.select(TargetNames{question.needs_import_libraries, &toolkit});
  // The profiler's header is simply not installed. It only seems unusable because its library is cudart.
  answer.print({"CUDAToolkit " + toolkit.version.text() + ": " + toolkit.location + " (found via " +
                toolkit.runtime->resolved->main_file().source.label() + ")"},
               "profiler");
  return answer.finish();
}

/// The project may use CUDA only through the language or its own searches, and the build check needs a selection.
std::string answer_drop_in_end(const ToolkitQuestion& question) {
  Answer answer(question, toolkit_request(question));
  if (answer.run->resolution.has_all_required()) {
    answer.make_toolkit_directory();
    answer.change_cache(answer.give_toolkit(Stage::later, ToolkitReach::searches));
    answer.judge_compiler();
    answer.select(std::nullopt);
    answer.print({});
  }
  return answer.finish();
}

/// CMake itself reports the error when it generates, but names no fix. This is a warning, since only CMake knows
/// whether the link counts: it may be behind a condition, or on an interface library that nothing uses.
std::string answer_missing_targets(const MissingTargetsQuestion& question) {
  Request request = request_of(question);
  request.one_install = true;
  ask_for_needs(request, question.needs);
  const Answer answer(question, request);
  std::vector<NamedFailure> failures = answer.run->resolution.required_failures();
  const Strings others = all_where(question.needs, [&](const std::string& name) {
    return !has_any(failures, [&](const NamedFailure& failure) { return failure.name == name; });
  });
  const std::optional<Failure> lacking = lacking_parts(*answer.run, others, "The project mentions");
  if (failures.empty() && !(lacking && question.targets.empty())) {
    return {};
  }
  if (lacking) {
    failures.push_back({"CudaPathfinder", &*lacking});
  }
  const std::string start = question.targets.empty()
                                ? "a library that it has not found."
                                : join(question.targets, ", ") + ", which the selected CUDA cannot supply.";
  return cmake_print_command("WARNING", "CudaPathfinder: the project links " + start + "\n" +
                                            as_lines(failure_message(failures, question.machine.target), "  "));
}

std::string answer_python(const PythonQuestion& question) {
  Answer answer(question, request_of(question));
  FindRun& run = *answer.run;
  answer.set_variables({{"directories_of_python", cmake_list(directories_of_python(run.inventory, run.resolution))}});
  if (const std::optional<Failure> failure =
          check_host_python(run.inventory, run.resolution, question.loader_follows_host)) {
    answer.script += cmake_print_command(
        "WARNING", "CudaPathfinder:\n" + as_lines(failure_message({{"Python", &*failure}}, run.machine.target), "  "));
  }
  return answer.script;
}

/// Sets the variables that config_code.cmake.in needs, if the package has a fallback.
std::string answer_fallback(const CMakeVariables& variables) {
  ExportedPackage package;
  package.passed_on = variables.list("CALL_COMPONENT");
  package.linked_by_shared_libraries = variables.list("CALL_LINKED_BY_SHARED_LIBRARIES");
  package.cuda = Version::parse(variables.text("CALL_CUDA"));
  package.is_pinned = variables.is_true("CALL_IS_PINNED");
  package.is_for_windows = variables.text("CMAKE_SYSTEM_NAME") == "Windows";
  const std::optional<Fallback> fallback = fallback_for(package);
  if (!fallback) {
    return "";
  }
  return cmake_result_commands({{"needed_cuda", fallback->needed_cuda},
                                {"version_pattern", fallback->version_pattern},
                                {"stand_ins", fallback->stand_ins}});
}

std::string answer_question(const CMakeVariables& variables, const Machine& machine) {
  const std::string question = variables.text("CALL_FROM");
  if (question == "package") {
    return answer_package({variables, machine});
  }
  if (question == "find-module") {
    return answer_module({variables, machine});
  }
  if (question == "drop-in-start") {
    // The drop-in leads the project in its own way, which lasts when `run` has ended. A CMake that it starts still gets
    // it.
    const Variables changes = changes_to_leave_run(machine, {"CMAKE_TOOLCHAIN_FILE"});
    std::string script;
    for (const auto& [name, value] : changes) {
      script += value.empty() ? cmake_command("unset", {"ENV{" + name + "}"})
                              : cmake_command("set", {"ENV{" + name + "}", cmake_literal(value)});
    }
    return script + answer_drop_in_start({variables, with_variables(machine, changes)});
  }
  if (question == "drop-in") {
    return answer_cuda_toolkit({variables, machine});
  }
  if (question == "drop-in-end") {
    return answer_drop_in_end({variables, machine});
  }
  if (question == "language") {
    return answer_language({variables, machine});
  }
  if (question == "missing-targets") {
    return answer_missing_targets({variables, machine});
  }
  if (question == "python-module") {
    return answer_python({variables, machine});
  }
  if (question == "fallback") {
    return answer_fallback(variables);
  }
  if (question == "new-lock-file") {
    const std::string lines =
        variables.text("CALL_LINES_TO_LOCK") + lock_lines_of_fetched_host(variables.text("CALL_WORK_DIRECTORY"));
    const std::string note =
        finish_new_lock_file(variables.text("CALL_COMPONENT"), lines, variables.is_true("CALL_HAS_FAILED_DOWNLOAD"));
    return cmake_print_command("STATUS", "CudaPathfinder: " + printable(note));
  }
  const ProjectCache cache = read_project_cache(variables, machine);
  return carry_out(cache_changes_at_end(cache), cache, machine); // "close-ledger"
}

} // namespace

std::string cmake_answer_header() {
  return "# cuda-pathfinder protocol " + std::to_string(cmake_protocol_version) + "\n";
}

std::string answer_cmake_request(const std::string& request_file, const Machine& machine) {
  const CMakeVariables variables(read_start(request_file, CMakeVariables::size_limit));
  if (const std::string protocol = variables.text("CALL_PROTOCOL");
      protocol != std::to_string(cmake_protocol_version)) {
    throw UsageError("This program is of another CudaPathfinder release than the CMake package that runs it.\n"
                     "The program speaks protocol " +
                     std::to_string(cmake_protocol_version) + ", and the package protocol " + protocol +
                     ".\nFix: unset CudaPathfinder_HELPER, or point it at the program of the package's release.");
  }
  try {
    return cmake_answer_header() + answer_question(variables, machine);
  } catch (const StopConfigure& stop) {
    return cmake_answer_header() + stop.commands_before +
           cmake_command("message", {"FATAL_ERROR", cmake_literal(as_lines(stop.lines, "  "))});
  }
}

} // namespace cuda_pathfinder::core
