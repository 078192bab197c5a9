#include "run/run_command.hpp"

#include "base/directory_trees.hpp"
#include "build_check/step_run.hpp"
#include "drop_in/cuda_compiler.hpp"
#include "drop_in/lacking_parts.hpp"
#include "drop_in/mentions.hpp"
#include "drop_in/project_needs.hpp"
#include "fetch/fetching_search.hpp"
#include "messages/failure_message.hpp"
#include "messages/run_terms.hpp"
#include "platform/signal_relay.hpp"
#include "run/build_systems.hpp"
#include "run/command_hints.hpp"
#include "run/internal_commands.hpp"
#include "run/run_settings.hpp"
#include "run/whole_toolkit.hpp"
#include "select/path_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

class RunCommand {
public:
  RunCommand(Strings command, Request request, RunSetup setup, const Machine& machine)
      : machine_(machine), command_(std::move(command)), changes_(changes_to_leave_run(machine)),
        outside_(with_variables(machine, changes_)), request_(std::move(request)),
        runs_(request_.work_directory.empty() ? "" : under(request_.work_directory, "runs")), setup_(std::move(setup)) {
    static_cast<void>(check_mode_in_environment(machine));
    request_.is_wrapped = true;
    setup_.cmake_entries.emplace_back("_CudaPathfinder_STAYS_HERE", cmake_bool(installs_python_package(command_)));
  }

  Outcome run() {
    const bool can_write =
        !runs_.empty() && make_directory(runs_).empty() && write_file(under(runs_, "CACHEDIR.TAG"), cache_tag);
    if (can_write && !setup_.package.empty() && (configures_with_drop_in() || lead_to_cuda_of_build_directory())) {
      variables_.changes[object_records_variable] = object_records_of(runs_);
      lead_cmake(variables_, setup_, runs_, outside_);
      return start();
    }
    setup_.has_wrappers = can_write && !machine_.cross;
    if (const std::optional<Outcome> refusal = select_and_lead()) {
      return *refusal;
    }
    if (!setup_.has_wrappers) {
      messages_ += machine_.cross ? "warning: A cross build is not checked, and gets no drop-in.\n"
                                  : "warning: The build is not checked, since our cache cannot be written.\n"
                                    "  Fix: name another directory with --work-dir.\n";
    }
    return start();
  }

private:
  /// Tells backup programs that the directory can be made again.
  static constexpr std::string_view cache_tag = "Signature: 8a477f597d28d172789f06886806bc55\n";

  /// The drop-in knows the project's own options, so its search is the better one.
  [[nodiscard]] bool configures_with_drop_in() const {
    if (name_of(command_.front()) != "cmake" || !configures_project({command_.begin() + 1, command_.end()})) {
      return false;
    }
    const std::string program =
        contains(command_.front(), "/") ? machine_.absolute(command_.front()) : outside_.program_on_path({"cmake"});
    const std::string answer = machine_.run({program, "--version"}, outside_.variables).output;
    return !(Version::parse(replace_all(answer, "cmake version ", "")) < Version{3, 24});
  }

  /// For `cmake --build` or `--install` of a directory that has the drop-in. Returns whether it is that.
  bool lead_to_cuda_of_build_directory() {
    if (name_of(command_.front()) != "cmake" || command_.size() < 3 ||
        !is_one_of(command_[1], {"--build", "--install"})) {
      return false;
    }
    const std::string file = under(machine_.absolute(command_[2]), "_cuda_pathfinder/check.txt");
    const CMakeVariables settings(read_start(file, CMakeVariables::size_limit));
    if (!settings.is_true("CALL_HAS_DROP_IN") || !settings.is_true("CALL_TOOLKIT_DIRECTORY")) {
      return false;
    }
    for (const char* name : {"CUDA_HOME", "CUDA_PATH", "CUDAToolkit_ROOT"}) {
      variables_.set(name, settings.text("CALL_TOOLKIT_DIRECTORY"));
    }
    if (!request_.require_cuda.is_unlimited() || !request_.hints.toolkit_roots.empty() ||
        !request_.hints.sources.empty()) {
      messages_ = "note: " + printable(command_[2]) +
                  " keeps the CUDA that it was configured with. To change that, give these options to its configure.\n";
    }
    return true;
  }

  std::optional<Outcome> select_and_lead() {
    const Strings paths = project_paths_of(command_, machine_);
    ProjectNeeds needs = scan_project(paths);
    add_all_unique(needs.names, components_in_script(join(command_, " ")));
    ask_for_needs(request_, needs.names);
    if (const Architectures named = architectures_in_command(command_); !named.empty()) {
      request_.compile.architectures = named;
      request_.compile.architectures_variable = "the command";
    }
    const std::unique_ptr<FindRun> search = search_and_fetch(outside_, request_, "cuda-pathfinder: ");
    FindRun& run = *search;
    messages_ = search_messages(run, needs.has_cuda_sources);
    if (!run.resolution.has_all_required()) {
      return Outcome{ExitStatus::not_found, "", in_terms_of_run(messages_)};
    }
    const std::optional<ToolkitDirectory> directory =
        plan_toolkit_directory(run.inventory, run.resolution, request_.work_directory);
    if (!directory) {
      throw UsageError("There is no cache directory for the toolkit tree. Name one with --work-dir.");
    }
    std::optional<Failure> failure = check_toolkit_path(*directory);
    if (!failure && setup_.has_wrappers) {
      failure = check_path(runs_, PathUse::search_path);
    }
    if (failure) {
      return Outcome{ExitStatus::not_found, "",
                     as_lines(failure_message({{"cuda-pathfinder", &*failure}}, machine_.target))};
    }
    if (directory->tree) {
      messages_ += write_tree_or_throw(*directory->tree, directory->path);
    }
    setup_.settings = settings_of_run(run, *directory, needs.names, setup_.has_wrappers ? runs_ : "");
    if (const std::optional<Failure> lacking = lacking_parts(run, needs.names, "The project mentions")) {
      at_end_ = as_lines(failure_message({{"cuda-pathfinder", &*lacking}}, machine_.target));
    }
    // A compiler cache takes a wrapper for the compiler, so what it has kept unchecked does not serve a checked build.
    setup_.settings["CudaPathfinder_CHECK"] = check_mode_in_environment(machine_);
    setup_.settings["CALL_OPENS_LIBRARIES"] = cmake_bool(needs.opens_libraries);
    after_failure_ = explain_absent_toolkit(needs.makefiles);
    judge_compiler(run, *directory, needs.has_cuda_sources);
    if (const std::string note = finish_lock_file(run); !note.empty()) {
      messages_ += "note: " + printable(note) + "\n";
    }

    setup_.may_name_toolchain_file = !has_any(paths, sets_own_toolchain_file);
    lead_build(variables_, setup_, command_, outside_);
    lead_scikit_build(variables_, paths, outside_);
    messages_ += lead_make(variables_, needs.makefiles, command_, directory->path, outside_);
    after_failure_ += explain_unwrapped_compiler(needs.makefiles, command_, directory->path, machine_.target);
    // A search that the command makes reaches the tree's main install, and must find the rest in our cache as we did.
    if (request_.fetch.is_on) {
      variables_.set("CudaPathfinder_FETCH", "ON");
      variables_.set("CudaPathfinder_LOCK_FILE", request_.fetch.lock_file);
      variables_.set("CudaPathfinder_LOCKED", cmake_bool(request_.fetch.is_locked));
    }
    return std::nullopt;
  }

  void judge_compiler(FindRun& run, const ToolkitDirectory& directory, bool has_cuda_sources) {
    std::optional<Failure> failure = check_cuda_compiler(run.inventory, run.resolution);
    if (failure) {
      setup_.settings["CALL_WAYS_TO_NVCC"] = join(failure->advice, "\n");
    } else if (has_cuda_sources && setup_.has_wrappers && !directory.compiler.empty()) {
      const HostOfRun host = host_of_run(run, directory, runs_);
      setup_.settings["CALL_NVCC_HOST"] = host.compiler;
      messages_ += host.note.empty() ? "" : "note: " + host.note + "\n";
      failure = host.failure;
    }
    if (failure && has_cuda_sources) {
      after_failure_ += as_lines(failure_message({{"nvcc", &*failure}}, machine_.target));
    }
  }

  Outcome start() {
    static_cast<void>(std::fputs(in_terms_of_run(messages_).c_str(), stderr));
    Variables changes = variables_.changes;
    changes.insert(changes_.begin(), changes_.end());
    if (after_failure_.empty() && at_end_.empty()) {
      return start_below_run(command_, changes, machine_);
    }
    for (const auto& [name, value] : changes) {
      set_environment_variable(name, value);
    }
    const SignalRelay relay;
    const std::optional<ChildFailure> failure = run_build_tool(command_, KeptOutput::none).failure;
    Outcome outcome{ExitStatus::success, "", in_terms_of_run(failure ? after_failure_ + at_end_ : at_end_)};
    if (failure && failure->status != 0) {
      outcome.status = static_cast<ExitStatus>(failure->status);
    } else if (failure) {
      outcome.status = ExitStatus::command_not_started;
      outcome.errors.insert(0, "cuda-pathfinder: " + printable(command_.front()) + " " + failure->what + ".\n");
    }
    return outcome;
  }

  const Machine& machine_;
  Strings command_;
  const Variables changes_; ///< those that undo an earlier `run`
  const Machine outside_;
  Request request_;
  const std::string runs_;
  RunSetup setup_;
  RunVariables variables_{outside_};
  std::string messages_;
  std::string at_end_;        ///< what the install lacks, where it is not lost in the build's output
  std::string after_failure_; ///< a likely cause, to end a failed build's output with
};

} // namespace

Outcome run_with_cuda(const Strings& command, const Request& request, const RunSetup& setup, const Machine& machine) {
  return RunCommand(command, request, setup, machine).run();
}

} // namespace cuda_pathfinder::core
