#include "run/run_settings.hpp"

#include "build_check/build_settings.hpp"
#include "compiler/explanations.hpp"
#include "drop_in/fetched_host.hpp"
#include "fetch/fetch_error.hpp"
#include "messages/cmake_syntax.hpp"
#include "pin/driver_stub.hpp"
#include "pin/link_plan.hpp"

namespace cuda_pathfinder::core {

std::string object_records_of(const std::string& runs) { return under(runs, "objects"); }

Variables settings_of_run(FindRun& run, const ToolkitDirectory& directory, const Strings& needs,
                          const std::string& runs) {
  const Request& request = run.request;
  Selection selection = selection_of(run.resolution, request);
  GeneratedFiles generated{under(runs, digest(selection.text() + directory.path))};
  Strings run_path;
  for (const ComponentPlan& component : plan_build(run.inventory, run.resolution).components) {
    add_all_unique(run_path, component.run_path);
    if (component.resolved->found()) {
      add_for_build_check(selection, component, run.inventory, generated);
    }
  }
  append(run_path, directory.tree ? directory.tree->product_directories : Strings());
  add_made_stubs(run.resolution, run.machine.target, generated);
  add_driver_names(run.resolution, generated);
  const std::string selection_file = generated.add("selection-" + digest(selection.text()) + ".txt", selection.text());
  if (!runs.empty()) {
    write_generated_files(generated);
  }

  const Artifact* nvcc = run.resolution.file_of("nvcc");
  const std::string& named = request.hints.named_compiler;
  std::string compiler;
  if (nvcc != nullptr && (named.empty() || same_file(named, nvcc->file))) {
    compiler = directory.tree ? under(directory.path, "bin/nvcc") : nvcc->file;
  }
  const Strings link_directories{directory.library_directory, directory.stubs_directory};
  return {{"CALL_FORMAT", std::to_string(BuildSettings::format_version)},
          {"CALL_IS_OF_RUN", "ON"},
          {"CALL_WORK_DIRECTORY", generated.work_directory},
          {"CALL_OBJECT_RECORDS", object_records_of(runs)},
          {"CALL_SELECTION_FILE", selection_file},
          {"CALL_TREES", trees_directory(request.work_directory)},
          {"CALL_TOOLKIT_DIRECTORY", directory.path},
          {"CALL_PROGRAM_DIRECTORY", is_system_prefix(directory.path) ? "" : under(directory.path, "bin")},
          {"CALL_LINK_DIRECTORIES", directory.library_directory.empty() ? "" : cmake_list(link_directories)},
          {"CALL_RUN_PATH", request.rpath == RpathMode::pin ? cmake_list(run_path) : ""},
          {"CALL_NVCC", compiler},
          {"CALL_NEEDS", cmake_list(needs)},
          {"CALL_IS_FETCHING", cmake_bool(request.fetch.is_on)},
          {"CALL_LOCK_FILE", request.fetch.lock_file},
          {"CALL_IS_LOCKED", cmake_bool(request.fetch.is_locked)},
          {"CALL_FETCH_ALSO", cmake_list(request.fetch.more_names)}};
}

HostOfRun host_of_run(FindRun& run, const ToolkitDirectory& directory, const std::string& runs) {
  const CompilerSetup setup = examine_compiler(run.inventory, directory.compiler);
  const std::optional<HostChoice> choice = host_for(run.inventory, setup);
  if (!choice || !choice->host.refusal) {
    return choice && choice->is_changed ? HostOfRun{choice->host.compiler.path, choice->note} : HostOfRun{};
  }
  Failure failure = explain_host(run.inventory, setup, choice->host);
  const FetchSettings& fetch = run.request.fetch;
  if (!fetch.is_on || !run.request.compile.host_compiler.empty()) {
    return {"", "", failure};
  }
  try {
    const FetchedHost fetched = fetch_host_for(run.inventory, setup, choice->host, "cuda-pathfinder: ");
    const std::string script = under(runs, "hosts/" + digest(fetched.script) + "/g++");
    write_script_or_throw(script, fetched.script);
    run.lines_to_lock += fetched.lines_to_lock;
    return {script, fetched.note};
  } catch (const FetchError& error) {
    run.failed_download = error.failure;
    failure.sentences.push_back(error.failure.sentences.front());
    failure.advice.push_back(error.failure.advice.front());
    return {"", "", failure};
  }
}

} // namespace cuda_pathfinder::core
