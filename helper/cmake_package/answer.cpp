#include "cmake_package/answer.hpp"

#include "cmake_package/cmake_target_commands.hpp"
#include "cmake_package/language_answers.hpp"
#include "compiler/setup.hpp"
#include "drop_in/cuda_compiler.hpp"
#include "drop_in/write_toolkit.hpp"
#include "fetch/fetching_search.hpp"
#include "installs/wheel_names.hpp"
#include "messages/failure_message.hpp"
#include "pin/driver_stub.hpp"
#include "pin/generated_files.hpp"
#include "python_module/wheel_plan.hpp"
#include "select/jit_headers.hpp"
#include "select/library_needs.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The rule "an upgraded package makes CMake run again". Unpacking a package may leave its files with old times, so
/// their directories and the package's record are watched too.
Strings files_to_watch(const Resolution& resolution) {
  Artifacts files;
  for (const ResolvedComponent& resolved : resolution.found()) {
    add_all_unique(files, resolved.closure.files);
    add_unique(files, &resolved.main_file());
    add_all_unique(files, resolved.headers.required);
  }
  Strings paths;
  for (const Artifact* file : files) {
    for (const std::string& path : {file->file, file->record_file, parent_of(file->file)}) {
      if (!path.empty() && !has(paths, path) && file_type(path) != FileType::missing) {
        paths.push_back(path);
      }
    }
  }
  return paths;
}

} // namespace

Request request_of(const CMakeProject& project) {
  Request request = request_for(project.inputs, project.machine);
  request.for_cmake = true;
  request.fetch.offer = request.fetch.is_on ? FetchOffer::none : FetchOffer::cmake_option;
  request.fetch.may_download_compiler = !project.has_given_up_compiler;
  request.made_stubs_directory = under(request.work_directory, "made");
  return request;
}

Answer::Answer(const CMakeProject& project, const Request& request)
    : run(search_and_fetch(project.machine, request, "-- CudaPathfinder: ")),
      plan(plan_build(run->inventory, run->resolution)), project_(project),
      generated_{request.work_directory, /*lasts_as_long_as_the_build=*/true} {
  if (run->fetch_failure) {
    throw StopConfigure{failure_message({{"CudaPathfinder", &*run->fetch_failure}}, run->machine.target)};
  }
  run->warn_about_old_driver();
  // The drop-in's first call prints no notes.
  if (const std::string& note = run->release_note; !note.empty()) {
    script += cmake_print_command("STATUS", "CudaPathfinder: " + note);
    run->notes.notices = all_where(run->notes.notices, [&](const std::string& each) { return each != note; });
  }
  if (const ResolvedComponent* nvcc = run->resolution.entry_of("nvcc");
      nvcc != nullptr && nvcc->failure && nvcc->failure->is({"fetch_failed", "no_installer"})) {
    script += cmake_state_commands({{"has_given_up_compiler", "TRUE"}});
  }
}

void Answer::set_variables(const CMakeSettings& variables) { script += cmake_result_commands(variables); }

void Answer::set_outcome(const std::string& package, std::vector<NamedFailure> own_failures) {
  append(own_failures, run->resolution.required_failures());
  set_variables({{package + "_FOUND", cmake_bool(own_failures.empty())}});
  if (!own_failures.empty()) {
    // CMake reflows a message, except for its indented lines.
    set_variables(
        {{package + "_NOT_FOUND_MESSAGE", "  " + join(failure_message(own_failures, run->machine.target), "\n  ")}});
  }
}

void Answer::make_toolkit_directory() {
  directory = plan_toolkit_directory(run->inventory, run->resolution, generated_.work_directory);
  if (directory && directory->tree && !write_toolkit_tree(*directory->tree, directory->path)) {
    run->notes.mention("Cannot make symbolic links in " + parent_of(directory->path) +
                       ", so the build has no toolkit tree.");
    directory.reset();
  }
}

void Answer::watch_language(const CacheChanges& changes) {
  const CacheState& cache = project_.cache;
  const bool is_examined =
      !cache.examined_compiler.empty() && cache.examined_compiler == cache.compiler && !changes.examines_compiler_again;
  const bool has_clang = directory && is_clang_program(run->request.hints.named_compiler);
  // A later configure is spared the time of reading that file.
  if (!is_examined || has_clang) {
    script += cmake_include_command("../compiler/language.cmake");
  }
  script += cmake_state_commands({{"nvcc", directory ? directory->compiler : ""}});
  if (has_clang && !is_system_prefix(directory->path)) {
    script +=
        cmake_command("_cuda_pathfinder_give_headers_to_clang", {cmake_literal(under(directory->path, "include"))});
  }
}

CacheChanges Answer::give_toolkit(Stage stage, ToolkitReach reach) {
  const ProjectToolkit toolkit = plan_project_toolkit(run->inventory, reach, directory);
  if (const std::optional<Failure> failure =
          directory && toolkit.is_supported ? check_toolkit_path(*directory) : std::nullopt) {
    throw StopConfigure{failure_message({{"CudaPathfinder", &*failure}}, run->machine.target)};
  }
  link_toolkit_directory(directory, generated_.work_directory);
  if (!toolkit.is_supported) {
    script += cmake_print_command("STATUS",
                                  "CudaPathfinder: For Windows, the CUDA language and the project's own searches do "
                                  "not get the selected CUDA.\n   If the project uses them, set CMAKE_CUDA_COMPILER "
                                  "and CUDAToolkit_ROOT to one toolkit.\n   With Visual Studio, give -T cuda=<toolkit> "
                                  "in place of CMAKE_CUDA_COMPILER.");
  }
  script += cmake_state_commands({{"added_directories", cmake_list(toolkit.added_directories)},
                                  {"link_directories", cmake_list(toolkit.link_directories)},
                                  {"toolkit_directory", directory ? directory->path : ""},
                                  {"program_directory", toolkit.program_directory}});
  if (directory && directory->tree && !directory->tree->note.empty()) {
    script += cmake_print_command("STATUS", "CudaPathfinder: " + directory->tree->note);
  }
  if (!toolkit.real_include_directories.empty()) {
    script += cmake_state_commands({{"real_include_directories", cmake_list(toolkit.real_include_directories)},
                                    {"real_library_directories", cmake_list(toolkit.real_library_directories)}});
  }
  const bool is_later = stage == Stage::search && project_.has_given_toolkit;
  CacheChanges changes = cache_changes(project_.cache, is_later ? Stage::later : stage,
                                       {true, toolkit.compiler, toolkit.searched_directories});
  if (!project_.cache.has_cuda_language && has_lost_fetched_host(generated_.work_directory)) {
    changes.examines_compiler_again = true;
  }
  if (toolkit.is_supported) {
    watch_language(changes);
  }
  Variables environment = toolkit.environment;
  // `run` promises these.
  if (project_.is_below_run && directory && toolkit.is_supported) {
    environment["CUDA_HOME"] = environment["CUDA_PATH"] = directory->path;
  }
  environment["CUDACXX"] =
      changes.ledger.offered_cudacxx.empty() ? changes.ledger.users_cudacxx : changes.ledger.offered_cudacxx;
  for (const auto& [name, value] : environment) {
    script += cmake_command("set", {"ENV{" + name + "}", cmake_literal(value)});
  }
  script += cmake_command(
      "set_property", {"GLOBAL APPEND PROPERTY _cuda_pathfinder_stages", stage == Stage::start ? "start" : "search"});
  script += cmake_command("_cuda_pathfinder_schedule_last_step", {});
  return changes;
}

void Answer::change_cache(const CacheChanges& changes) {
  script += carry_out(changes, project_.cache, project_.machine);
  script += cmake_command("set_property", {"GLOBAL APPEND PROPERTY _cuda_pathfinder_stages ledger"});
}

void Answer::hide_stub_directories() {
  Strings directories;
  for (const ResolvedComponent& resolved : run->resolution.components) {
    if (resolved.leading_file != nullptr && resolved.leading_file->made_from_header != nullptr) {
      add_unique(directories, resolved.leading_file->directory());
    }
  }
  if (directory && directory->tree && directory->tree->has_stubs) {
    directories.push_back(directory->stubs_directory);
  }
  if (!directories.empty()) {
    const std::string name = "CMAKE_PLATFORM_IMPLICIT_LINK_DIRECTORIES";
    script += cmake_command("list", {"APPEND", name, cmake_literal(cmake_list(directories))});
    script += cmake_command("set", {name, "\"${" + name + "}\"", "PARENT_SCOPE"});
  }
}

void Answer::select(const std::optional<TargetNames>& names) {
  const Request& request = run->request;
  const Resolution& resolution = run->resolution;
  hide_stub_directories();
  add_made_stubs(resolution, run->machine.target, generated_);
  Selection selection = selection_of(resolution, request);
  selection.targets = request.earlier.targets;
  Strings run_path;
  Strings loaded_files;
  Strings opened_directories;
  Strings jit_directories;
  for (const ComponentPlan& component : plan.components) {
    add_all_unique(run_path, component.run_path);
    if (component.resolved->found()) {
      add_all_unique(loaded_files, component.resolved->loaded_files());
    }
    // A project that takes only the headers means to open their library itself.
    if (const Artifact* opened = component.resolved->leading_file; component.resolved->found() && opened != nullptr &&
                                                                   component.resolved->requested.headers_only &&
                                                                   !run->machine.target.windows()) {
      for (const Artifact* library : with_needed_libraries(run->inventory, *opened)) {
        add_unique(loaded_files, library->file);
        add_all_unique(loaded_files, companions_beside(run->inventory, *library));
        if (!run->inventory.dynamic_linker.is_system_directory(library->directory())) {
          add_unique(opened_directories, library->directory());
        }
      }
    }
    if (component.resolved->found() && component.resolved->component().name == "nvrtc" &&
        !component.resolved->headers.optional.empty()) {
      add_all_unique(jit_directories, component.resolved->headers.directories());
    }
    if (component.resolved->found() && !project_.is_script) {
      add_for_build_check(selection, component, run->inventory, generated_);
    }
  }
  if (!project_.is_script) {
    add_driver_names(resolution, generated_);
    const CMakeTargets targets =
        names ? plan_cmake_targets(run->inventory, plan, selection, *names, generated_) : CMakeTargets();
    for (const CMakeTarget& target : targets.to_define) {
      selection.targets.push_back({target.name, target.component});
    }
    script += target_commands(targets) + cmake_command("_cuda_pathfinder_schedule_last_step", {});
    script += cmake_command("set_property", {"DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS",
                                             cmake_literal(cmake_list(files_to_watch(resolution)))});
  }
  add_all_unique(run_path, request.rpath == RpathMode::none ? Strings() : opened_directories);
  const Strings target_names = texts_of(selection.targets, [](const SelectedTarget& target) { return target.name; });
  const auto is_fetched = [](const SelectedFile& file) { return is_fetched_site(file.install_roots.front()); };
  const Environments& environments = request.hints.environments;
  script += cmake_command("set", {"_CudaPathfinder_VENV", cmake_literal(environments.venv),
                                  "CACHE INTERNAL \"The venv of the last configure\""});
  script += cmake_command("set", {"_CudaPathfinder_CONDA", cmake_literal(environments.conda),
                                  "CACHE INTERNAL \"The conda environment of the last configure\""});
  script += cmake_state_commands({{"selection_file", generated_.add("selection.txt", selection.text())},
                                  {"is_fetching", cmake_bool(request.fetch.is_on)},
                                  {"has_fetched", cmake_bool(has_any(selection.files, is_fetched))},
                                  {"lock_file", request.fetch.lock_file},
                                  {"is_locked", cmake_bool(request.fetch.is_locked)},
                                  {"fetch_also", cmake_list(project_.fetch_also)},
                                  {"platform", run->machine.target.text()},
                                  {"cuda", selection.cuda.text()},
                                  {"has_files", cmake_bool(!selection.requested.empty())},
                                  {"loaded_files", cmake_list(loaded_files)},
                                  {"pins_installed", cmake_bool(request.rpath == RpathMode::pin)},
                                  {"targets", cmake_list(target_names)},
                                  {"run_path", cmake_list(run_path)},
                                  {"jit_directories", cmake_list(jit_directories)},
                                  {"wheel_directories", cmake_list(plan_wheel(resolution).directories)}});
}

void Answer::print(Strings lines, std::string_view unusable_to_leave_out) {
  const Notes& notes = run->notes;
  if (!notes.warnings.empty()) {
    script += cmake_print_command("WARNING", "CudaPathfinder:\n" + as_lines(notes.warnings, "  "));
  }
  append(lines, notes.notices);
  append(lines, note_missing_jit_headers(run->resolution, run->machine.target));
  std::transform(lines.begin(), lines.end(), lines.begin(), printable);
  const std::vector<NamedFailure> unusable =
      all_where(run->resolution.unusable_optional_components(),
                [&](const NamedFailure& named) { return named.name != unusable_to_leave_out; });
  if (!unusable.empty()) {
    lines.push_back(join(failure_message(unusable, run->machine.target), "\n   "));
  }
  if (!lines.empty() && !project_.quiet) {
    script += cmake_print_command("STATUS", "CudaPathfinder: " + join(lines, "\n-- CudaPathfinder: "));
  }
}

// This is no error, since the project may not need a compiler.
void Answer::warn_about_compiler(const Failure& failure) {
  const Strings lines = failure_message({{"nvcc", &failure}}, run->machine.target);
  script += cmake_print_command("WARNING", "CudaPathfinder:\n" + as_lines(lines, "  "));
}

bool Answer::judge_compiler() {
  const Platform& target = run->machine.target;
  std::optional<Failure> failure = check_cuda_compiler(run->inventory, run->resolution);
  if (!failure) {
    failure = check_compiler_has_runtime(run->inventory, run->resolution, directory);
  }
  // The reason that an earlier call has left is the better one.
  if (failure && project_.has_given_up_compiler) {
    return false;
  }
  const std::optional<LanguageRefusal> refusal = language_refusal(run->inventory, run->resolution, failure);
  std::string late_warning;
  if (failure && !refusal) {
    warn_about_compiler(*failure);
  } else if (failure) {
    // If the project enables the language, the error says it all. But with no nvcc, its own search may stop it first.
    const Strings lines = failure_message({{"nvcc", &*failure}}, target);
    const bool is_other_release = failure->is({"no_matching_compiler"}) && failure->unsuitable != nullptr;
    if (!is_other_release) {
      script += cmake_print_command("STATUS", "CudaPathfinder: " + join(lines, "\n   "));
    }
    if (is_other_release || !failure->is({"no_matching_compiler"})) {
      late_warning = "CudaPathfinder:\n" + as_lines(lines, "  ");
    }
  }
  const Strings lines = refusal ? failure_message({{"CudaPathfinder", &refusal->failure}}, target) : Strings();
  script += cmake_state_commands({{"refusal", lines.empty() ? "" : "  " + join(lines, "\n  ")},
                                  {"releases_without_refusal", refusal ? refusal->allowed : ""},
                                  {"named_at_refusal", run->request.hints.named_compiler},
                                  {"compiler_warning", late_warning}});
  return !failure;
}

std::string Answer::finish() {
  if (const std::string& file = run->request.fetch.lock_file; !file.empty() && project_.is_script) {
    script += cmake_print_command("STATUS", "CudaPathfinder: " + printable(finish_lock_file(*run)));
  } else if (!file.empty()) {
    // The lock file is written only when configure ends, since a later call may need more.
    script += cmake_state_commands({{"unfinished_lock_file", file},
                                    {"lock_note", printable(run->lock_note)},
                                    {"lines_to_lock", run->lines_to_lock}});
    if (run->failed_download) {
      script += cmake_state_commands({{"has_failed_download", "TRUE"}});
    }
  }
  // A change to any of them makes the build run CMake again, which fetches the wheel again. CMake would
  // take 30 ms to parse them in a script.
  if (!project_.is_script && !run->fetched_files.empty()) {
    script += cmake_state_commands(
        {{"list_of_fetched_files", generated_.add("fetched-files.txt", cmake_list(run->fetched_files))}});
  }
  write_generated_files(generated_);
  return script;
}

} // namespace cuda_pathfinder::core
