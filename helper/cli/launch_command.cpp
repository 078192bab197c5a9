#include "cli/launch_command.hpp"

#include "build_check/build_settings.hpp"
#include "cli/build_step.hpp"
#include "cli/record_store.hpp"
#include "cli/write_files.hpp"
#include "inspect/build_command.hpp"
#include "inspect/header_check.hpp"
#include "inspect/hidden_library.hpp"
#include "inspect/link_check.hpp"
#include "inspect/link_completion.hpp"
#include "plan/driver_stub.hpp"
#include "plan/link_inputs.hpp"
#include "plan/pinning.hpp"
#include "plan/project_toolkit.hpp"
#include "platform/child_process.hpp"
#include "report/build_check_message.hpp"
#include "report/layout.hpp"
#include "report/note_message.hpp"
#include "report/terms.hpp"

namespace cuda_pathfinder::core {
namespace {

class Launcher {
public:
  Launcher(const BuildStep& step, const Machine& this_machine)
      : step_(step), settings_(BuildSettings::read(step.settings_file, this_machine)), machine_(settings_.machine),
        request_(settings_.request), output_(machine_.absolute(step.output)),
        arguments_(with_response_files(step.command, machine_)), records_(settings_.work_directory) {
    // What is preloaded into the build, such as fakeroot, says nothing about how the program will run.
    machine_.variables.erase("LD_PRELOAD");
    for (const auto& [compiler, directories] : settings_.link_directories_by_compiler) {
      compilers_.push_back(compiler);
      append(implicit_, directories);
    }
  }

  Outcome run() {
    if (const std::string& directory = settings_.toolkit_program_directory; !directory.empty()) {
      set_environment_variable("PATH", with_first_directories(machine_, "PATH", {directory}));
    }
    if (!step_.is_judged && step_.kind != BuildStep::Kind::link) {
      run_tool(step_.command);
    } else if (step_.kind == BuildStep::Kind::compile) {
      compile();
    } else if (step_.kind == BuildStep::Kind::archive) {
      archive();
    } else {
      link();
    }
    return outcome_;
  }

private:
  /// Returns whether it succeeded. If not, the launcher exits as the tool did.
  bool run_tool(const Strings& command, bool keep_output = false) {
    const ChildResult result = run_build_tool(command, keep_output);
    outcome_.output = result.output;
    if (!result.failure) {
      return true;
    }
    if (result.failure->kind == ChildFailure::Kind::exit_status) {
      outcome_.status = static_cast<ExitStatus>(result.failure->number);
    } else {
      outcome_.status = ExitStatus::not_found;
      outcome_.errors +=
          "CudaPathfinder: " + printable(command.front()) + " " + describe_child_failure(*result.failure) + ".\n";
    }
    return false;
  }

  void compile() {
    const std::string dependency_file = machine_.absolute(dependency_file_of(arguments_));
    const bool reads_output = dependency_file.empty() && prints_includes(arguments_);
    const std::string stamp_before = file_stamp(dependency_file);
    const Strings stamps = stamps_in_include_directories(arguments_);
    Strings command = step_.command;
    append(command, stamps);
    const bool has_compiled = run_tool(command, reads_output);
    // The wrong headers may be why it failed, so those are judged too, unless the list is that of an earlier run.
    if (!has_compiled && !reads_output && file_stamp(dependency_file) == stamp_before) {
      return;
    }
    constexpr std::size_t size_limit = 64U << 20U;
    Strings files = reads_output ? parse_printed_includes(outcome_.output)
                                 : parse_dependency_file(read_start(dependency_file, size_limit));
    for (const std::string& precompiled : precompiled_headers_of(arguments_)) {
      for (const HeaderRead& header : records_.read(machine_.absolute(precompiled)).headers) {
        files.push_back(header.file);
      }
    }
    Strings components = stamped_components(arguments_);
    add_all_unique(components, stamped_components(stamps));
    bool is_nvcc = false;
    for (const std::string& argument : step_.command) {
      is_nvcc = is_nvcc || is_one_of(name_of(argument), {"nvcc", "nvcc.exe"});
    }

    Notes notes;
    Inventory inventory(machine_, request_, notes);
    BuildRecord record;
    record.uses_our_targets = !components.empty();
    std::vector<Failure> failures;
    for (HeaderRead& header : nvidia_headers_among(inventory, files)) {
      // A project that has been given a toolkit uses it through the language and its own searches too.
      if (has_project_toolkit() &&
          is_selected_header(request_.earlier, component_named(header.component), header.main_header)) {
        record.uses_our_targets = true;
      }
      const std::optional<Failure> failure = check_header_read(inventory, header, components, is_nvcc);
      if (!failure) {
        header.target = step_.target;
        header.only_warns = step_.only_warns;
        record.headers.push_back(header);
      } else if (failures.empty()) { // the others nearly always have the same cause
        failures.push_back(*failure);
      }
    }
    if (has_compiled) {
      records_.write(output_, record);
      report(failures, notes);
    } else {
      print(failures, /*is_error=*/false);
    }
  }

  [[nodiscard]] BuildRecord record_of(const Strings& inputs) const {
    BuildRecord record;
    for (const std::string& input : inputs) {
      record.merge(records_.read(input), settings_.unchecked_targets);
    }
    return record;
  }

  // An archive is made by several commands. Each names the archive, so its record grows with it.
  void archive() {
    if (!is_file(output_)) {
      records_.write(output_, {});
    }
    if (run_tool(step_.command) && is_file(output_)) {
      records_.write(output_, record_of(link_inputs_of(arguments_, {}, machine_)));
    }
  }

  [[nodiscard]] bool has_project_toolkit() const { return !settings_.toolkit_link_directories.empty(); }

  /// The link command, with the directories in which its `-l` options find the selected libraries.
  [[nodiscard]] Strings with_link_directories(const BuildRecord& record) const {
    Strings directories = settings_.toolkit_link_directories;
    directories.push_back(driver_names_directory(settings_.work_directory));
    Strings options;
    for (const std::string& directory :
         directories_for_linking_by_name(arguments_, directories, settings_.work_directory)) {
      options.push_back("-L" + directory);
    }
    // Many projects name /usr/local/cuda/lib64, which must lose if the objects have the selected headers. But a
    // directory with the project's own cuDNN must win.
    if (record.uses_our_targets && has_project_toolkit() &&
        !has_own_product(nvidia_libraries_among(link_inputs_of(arguments_, {}, machine_), machine_.target),
                         settings_.work_directory)) {
      return with_first_link_arguments(step_.command, compilers_, options);
    }
    Strings command = step_.command;
    append(command, options);
    return command;
  }

  void link() {
    // The command may name its output in ways that look like an input.
    records_.write(output_, {});
    const Selection& selection = request_.earlier;
    Strings inputs = link_inputs_of(arguments_, implicit_, machine_);
    BuildRecord record = record_of(inputs);
    Strings command = with_link_directories(record);
    if (command != step_.command) {
      inputs = link_inputs_of(with_response_files(command, machine_), implicit_, machine_);
    }
    const Strings libraries = nvidia_libraries_among(inputs, machine_.target);
    const Strings linked = selected_components_among(libraries, selection, machine_.target);
    const bool is_movable = step_.is_movable || selection.pinned_in_build_tree_only;
    // Where CMake cannot edit a run path, it links a second file for installing, which lacks the build's run path.
    const bool has_build_run_path = !step_.has_no_build_run_path && !contains(output_, "/CMakeRelink.dir/");
    const bool may_be_pinned = selection.pinned && (!is_movable || has_build_run_path);

    // Without policy CMP0099, a static library that links us privately passes on our files but not our link options.
    const bool uses_selection = !is_device_link(arguments_) &&
                                (asks_for_rpath_tag(arguments_) || record.uses_our_targets || has_project_toolkit());
    const std::vector<LinkPin> pins = pins_for(linked, libraries, selection, settings_.work_directory);
    const bool is_pinned_directly = uses_selection && may_be_pinned && !pins.empty();
    Notes notes;
    Inventory inventory(machine_, request_, notes);
    HiddenLibraries hidden;
    if (is_pinned_directly) {
      const Strings missing = is_movable ? Strings() : missing_pin_arguments(arguments_, pins);
      command = with_first_link_arguments(command, compilers_, missing);
      if (!is_movable) {
        hidden = find_hidden_libraries(inventory, inputs, pins, parent_of(settings_.work_directory));
      }
      if (!hidden.empty()) {
        const Strings files = files_in_hiding_directories(inventory, hidden, libraries, linked);
        command = with_first_link_arguments(without_hiding_directories(command, hidden), compilers_,
                                            full_path_arguments(files));
      }
      // The last such flag wins, and another package may have asked for a DT_RUNPATH.
      command.emplace_back("-Wl,--disable-new-dtags");
    }
    // The linker wants to see the driver even if only one of the program's shared libraries calls it.
    const std::string driver_directory = driver_names_directory(settings_.work_directory);
    if (uses_selection && is_directory(driver_directory) && !contains(driver_directory, ",")) {
      command.push_back("-Wl,-rpath-link," + driver_directory);
    }
    if (!run_tool(command) || !is_file(output_) || !step_.is_judged) {
      return;
    }

    if (const std::vector<Failure> failures = check_hidden_libraries(inventory, output_, hidden); !failures.empty()) {
      report(failures, {});
      if (!step_.only_warns) {
        return;
      }
    }

    add_all_unique(record.linked_components, linked);
    record.uses_our_targets = record.uses_our_targets || !linked.empty();
    record.is_pinned = is_pinned_directly || (may_be_pinned && record.is_pinned);
    if (record.uses_our_targets) {
      judge_link(command, libraries, record, /*may_name_full_paths=*/!is_movable);
    }
    // Nothing links a program, so it needs no record.
    if (const Binary binary = read_binary(output_); binary.is_library && binary.interpreter.empty()) {
      record.headers = headers_for_users_of(output_, binary, libraries, record, machine_.target);
      records_.write(output_, record);
    }
  }

  /// If the run path does not lead to the selected files, this first links again with their full paths. A module for a
  /// wheel gets their directories at the front of its run path instead.
  void judge_link(const Strings& command, const Strings& libraries, const BuildRecord& record,
                  bool may_name_full_paths) {
    Strings named_files;
    while (true) {
      // An inventory reads each file once, so a new output needs a new one.
      Notes notes;
      Inventory inventory(machine_, request_, notes);
      const LinkFindings findings = check_link(inventory, real_path(output_), libraries, record);
      const std::size_t count_before = named_files.size();
      add_all_unique(named_files, findings.unpinned_files);
      if ((!may_name_full_paths && !step_.is_for_wheel) || named_files.size() == count_before) {
        print(findings.warnings, /*is_error=*/false);
        report(findings.failures, notes);
        return;
      }
      const Strings more_arguments =
          may_name_full_paths ? full_path_arguments(named_files) : run_path_arguments(named_files);
      if (!run_tool(with_first_link_arguments(command, compilers_, more_arguments))) {
        remove_file(output_);
        return;
      }
    }
  }

  static Strings run_path_arguments(const Strings& files) {
    Strings arguments;
    for (const std::string& file : files) {
      // Without the dot, the linker might drop CMake's own entry as a repetition, and CMake could not replace it.
      add_unique(arguments, "-Wl,-rpath," + parent_of(file) + "/.");
    }
    return arguments;
  }

  Strings full_path_arguments(const Strings& files) {
    GeneratedFiles generated{settings_.work_directory};
    Strings arguments{"-Wl,--push-state,--no-as-needed"};
    for (const std::string& file : files) {
      arguments.push_back(add_anchor(path_on_target(machine_, file), machine_.target, generated));
    }
    arguments.emplace_back("-Wl,--pop-state");
    write_generated_files(generated);
    return arguments;
  }

  void report(const std::vector<Failure>& failures, const Notes& notes) {
    Notes allowed;
    for (const Note& note : notes.items) {
      if (note.is<note::MismatchAllowed>() && allowed.items.empty()) {
        allowed.add(note);
      }
    }
    outcome_.errors += as_lines(note_messages(allowed).warnings, "warning: CudaPathfinder: " + step_.target + ": ");

    const bool is_error = !step_.only_warns && !failures.empty();
    if (is_error) {
      // Otherwise the next build would take it for up to date, and a user could run it.
      remove_file(output_);
      outcome_.status = ExitStatus::not_found;
    }
    print(failures, is_error);
  }

  void print(std::vector<Failure> failures, bool is_error) {
    for (Failure& failure : failures) {
      failure.is_under_drop_in = settings_.has_drop_in;
    }
    if (!failures.empty()) {
      const CMakeLine line = ask_cmake_for_line(culprit_of(failures.front(), step_.target), is_error);
      outcome_.errors += build_check_message(step_.target, failures, line, is_error, machine_.target);
    }
  }

  /// cmake/find_line.cmake describes the answer.
  CMakeLine ask_cmake_for_line(const Culprit& culprit, bool may_ask_for_next_time) {
    const ChildResult result =
        machine_.run({settings_.cmake_program, "-DSETTINGS_FILE=" + step_.settings_file,
                      "-DTARGET_NAME=" + culprit.target, "-DCULPRIT=" + culprit.path,
                      may_ask_for_next_time ? "-DMAY_ASK=ON" : "-DMAY_ASK=OFF", "-P", settings_.line_script},
                     machine_.variables);
    const Strings answer = lines(result.output);
    if (!result.failure && answer == Strings{"next-time"}) {
      return {CMakeLine::Kind::known_next_time};
    }
    if (result.failure || answer.size() != 2) {
      return {};
    }
    return {answer[0] == "adds" ? CMakeLine::Kind::adds_culprit : CMakeLine::Kind::defines_target, answer[1]};
  }

  const BuildStep& step_;
  const BuildSettings settings_;
  Strings compilers_;
  Strings implicit_;
  Machine machine_;
  const Request request_;
  const std::string output_;
  const Strings arguments_;
  const RecordStore records_;
  Outcome outcome_;
};

} // namespace

Outcome run_launch_command(const Strings& operands, const Machine& machine) {
  const BuildStep step = parse_build_step(operands);
  return Launcher(step, machine).run();
}

} // namespace cuda_pathfinder::core
