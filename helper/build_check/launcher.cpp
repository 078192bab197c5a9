#include "build_check/launcher.hpp"

#include "build_check/build_failures.hpp"
#include "build_check/compiler_caches.hpp"
#include "build_check/cuda_compile.hpp"
#include "build_check/header_check.hpp"
#include "build_check/header_list.hpp"
#include "build_check/link_additions.hpp"
#include "build_check/link_check.hpp"
#include "build_check/link_edits.hpp"
#include "build_check/missing_files.hpp"
#include "build_check/mixed_parts.hpp"
#include "build_check/opened_by_name.hpp"
#include "build_check/opening_libraries.hpp"
#include "build_check/unseen_compiles.hpp"
#include "drop_in/run_variables.hpp"
#include "dynamic_linker/process_image.hpp"
#include "pin/dll_copies.hpp"
#include "pin/generated_files.hpp"
#include "pin/link_plan.hpp"
#include "platform/child_process.hpp"
#include "platform/signal_relay.hpp"

namespace cuda_pathfinder::core {
namespace {

class Launcher : private StepRun {
public:
  Launcher(const BuildStep& step, const BuildSettings& settings, const ToolRunner& runner)
      : StepRun(step, settings, runner), step_(step), settings_(settings), machine_(settings.machine), runner_(runner),
        output_(machine_.absolute(step.output)), command_(step.command, settings), records_(settings),
        additions_(step, command_, settings) {}

  Outcome run() {
    if (!command_.is_complete) {
      warn_of_blindness("its response files name each other, or have more than 16 MiB");
      run_tool(step_.command);
    } else if (step_.kind == BuildStep::Kind::link) {
      link();
    } else if (!step_.is_judged) {
      run_tool(with_tree_told_apart(step_.command, settings_));
    } else if (step_.kind == BuildStep::Kind::compile) {
      compile();
    } else {
      archive();
    }
    return outcome;
  }

private:
  struct HeadersRead {
    Strings files; ///< those that may be NVIDIA's
    bool is_listed = false;
    bool has_system_header = false;
  };

  /// Runs the compiler. Its headers count even if it fails, since the wrong ones may be why.
  HeadersRead run_compiler(const Strings& more_options = {}) {
    std::map<std::string, std::string> stamps_before;
    for (const std::string& file : dependency_files_of(command_)) {
      stamps_before[machine_.absolute(file)] = file_stamp(machine_.absolute(file));
    }
    const bool prints_them = stamps_before.empty() && command_.has_flag(Flag::Meaning::prints_headers);
    Strings command = with_tree_told_apart(compile_command_to_run(command_), settings_);
    append(command, more_options);
    const KeptOutput for_explaining =
        cuda_compiler_of(command_, settings_).empty() ? KeptOutput::none : KeptOutput::standard_error;
    run_tool(command, prints_them ? KeptOutput::standard_output : for_explaining);

    HeadersRead headers{prints_them ? parse_printed_includes(outcome.output) : Strings(), prints_them};
    for (const auto& [file, stamp] : stamps_before) {
      if (file_stamp(file) != stamp) {
        read_dependency_file(Bytes::of_file(file), [&](const std::string& path) {
          headers.is_listed = true;
          headers.has_system_header =
              headers.has_system_header || is_one_of(name_of(path), {"stdc-predef.h", "stddef.h"});
          if (may_be_nvidias_header(path)) {
            headers.files.push_back(path);
          }
        });
      }
    }
    // A compiler does not list what is inside a precompiled header.
    Strings precompiled = values_of(command_.flags, Flag::Meaning::precompiled_header);
    for (const std::string& header : values_of(command_.flags, Flag::Meaning::forced_include)) {
      precompiled.push_back(header + ".gch");
    }
    for (const std::string& file : precompiled) {
      for (const HeaderRead& header : records_.read(machine_.absolute(file)).headers) {
        headers.files.push_back(header.file);
      }
    }
    return headers;
  }

  void compile() {
    Strings components = stamped_components(command_);
    // Under the drop-in, the CUDA language uses the runtime without linking its target.
    if (settings_.request.has_drop_in && settings_.request.earlier.file_of("nvcc") != nullptr &&
        !cuda_compiler_of(command_, settings_).empty()) {
      add_unique(components, "cudart");
    }
    const bool must_list_headers = !components.empty() && settings_.lists_headers && compiles_c_family(command_);
    if (!command_.makes(output_)) {
      if (run_tool(step_.command) && must_list_headers) {
        warn_of_blindness("its command is not understood");
      }
      return;
    }
    BuildRecord record;
    record.unfinished_target = step_.target;
    records_.write(output_, record);
    HeadersRead headers = run_compiler();
    // Nearly every source reads a system header, so a list without any may be the work of a wrapper.
    const bool may_hide_some = must_list_headers && headers.is_listed && !headers.has_system_header;
    Strings options = options_against_mmd(command_, settings_);
    if (may_hide_some && !options.empty() && has_succeeded()) {
      options.emplace_back("-w"); // its warnings have been shown
      append(headers.files, run_compiler(options).files);
    }
    const bool has_compiled = has_succeeded();
    if (has_compiled && must_list_headers && !headers.is_listed) {
      warn_of_blindness("the compiler has not listed its headers");
    }

    Inventory inventory(machine_, settings_.request);
    const HeaderFindings findings = check_headers(inventory, step_, headers.files, components, command_.runs_nvcc());
    used_components = findings.components;
    if (has_compiled) {
      report(findings.failures, inventory.notes);
      records_.write(output_, findings.record);
      record_for_wrapped_build(output_, findings.record);
    } else if (!findings.failures.empty()) {
      warn(findings.failures);
    } else {
      explain_failed_source();
    }
  }

  void explain_failed_source() {
    std::string explanation = explain_cuda_compile(step_, command_, settings_, outcome.errors);
    if (explanation.empty() && !SignalRelay::has_signal()) {
      const auto id = settings_.id_by_compiler.find(command_.compiler);
      const bool can_be_asked = id != settings_.id_by_compiler.end() && is_one_of(id->second, {"GNU", "Clang"});
      const std::string errors =
          outcome.errors.empty() && can_be_asked && !machine_.target.windows()
              ? runner_(preprocess_command(command_, {"-MF", "/dev/null"}), KeptOutput::standard_error).output
              : outcome.errors;
      explanation = explain_lacking_parts(step_.target, components_of_missing_headers(errors), settings_);
    }
    outcome.errors += explanation;
  }

  /// Below `run`, a build that is not CMake's may link this one's files, or installed copies of them.
  [[nodiscard]] bool may_serve_wrapped_build() const {
    return !settings_.request.is_wrapped && !machine_.variable(object_records_variable).empty();
  }

  void record_for_wrapped_build(const std::string& file, const BuildRecord& record) const {
    if (may_serve_wrapped_build()) {
      BuildSettings of_run = settings_;
      of_run.object_records = machine_.variable(object_records_variable);
      write_object_record(file, record, of_run);
    }
  }

  // An archive is made by several commands. Each names the archive, so its record grows with it.
  void archive() {
    if (!is_file(output_)) {
      records_.write(output_, {});
    }
    const Strings inputs = command_.link_inputs();
    records_.write(output_, records_.merged(inputs));
    for (const std::string& input : may_serve_wrapped_build() ? inputs : Strings()) {
      if (ends_with(input, ".o")) {
        record_for_wrapped_build(input, records_.read(input));
      }
    }
    run_tool(step_.command);
  }

  [[nodiscard]] bool is_understood_link() const { return settings_.request.is_wrapped || command_.makes(output_); }
  [[nodiscard]] bool may_edit_link() const {
    return is_understood_link() && (command_.takes_linker_flags() || command_.runs_nvcc());
  }
  [[nodiscard]] bool is_final_link() const {
    return may_edit_link() && command_.takes_linker_flags() && !command_.has_flag(Flag::Meaning::device_link);
  }

  /// Runs the link with the pin and the guard, and judges nothing.
  EditedLink run_linker(Inventory& inventory) {
    GeneratedFiles generated{settings_.work_directory};
    EditedLink link = edit_link(step_, command_, may_edit_link(), settings_, inventory, generated);
    write_generated_files(generated);
    if (const std::string trouble = is_final_link() ? additions_.add_to(link, inventory, runner_) : "";
        !trouble.empty()) {
      outcome.errors += "warning: CudaPathfinder: " + step_.target +
                        " will not check its libraries when it starts, since " + trouble + ".\n";
    }
    const bool is_traced =
        may_edit_link() && command_.takes_linker_flags() && step_.is_judged && link.record.uses_our_targets;
    if (!(is_traced ? run_traced_link(link) : run_tool(link.command))) {
      const Strings missing = components_of_missing_libraries(BuildCommand(link.command, settings_), machine_);
      outcome.errors += explain_lacking_parts(step_.target, missing, settings_);
    }
    return link;
  }

  void link() {
    Inventory inventory(machine_, settings_.request);
    const std::string stamp_before = file_stamp(output_);
    EditedLink link = run_linker(inventory);
    if (has_succeeded() && is_final_link() && additions_.add_opened_libraries(inventory.dynamic_linker)) {
      link = run_linker(inventory);
    }
    if (!has_succeeded() || !is_file(output_)) {
      return;
    }
    used_components = texts_of(
        link.libraries, [&](const std::string& file) { return linked_component_of(file, machine_.target)->name; });
    // Any other command of the link rule, such as that of CMAKE_LINK_WHAT_YOU_USE, leaves the verdict as it is.
    const auto is_object = [](const std::string& word) { return ends_with(word, ".o") || ends_with(word, ".obj"); };
    if (!is_understood_link() && (file_stamp(output_) == stamp_before || !has_any(command_.words, is_object))) {
      return;
    }
    records_.write(output_, {});
    additions_.finish(link, inventory.dynamic_linker, real_path(output_));
    if (!step_.is_judged) {
      return;
    }
    report(check_hidden_libraries(inventory, output_, link.hidden), {});
    const std::vector<Failure> stale = check_stale_inputs(inventory, link.record.stale_inputs);
    report(stale, inventory.notes);
    if (settings_.request.is_wrapped && link.record.stale_inputs.empty()) {
      judge_unseen_compiles(inventory);
    }
    if (link.record.uses_our_targets && is_file(output_)) {
      judge_link(link, inventory, is_final_link());
    }
    // On Windows, a program's link names only the import libraries of the project's DLLs, which have no record.
    if ((link.record.uses_our_targets || machine_.target.windows()) && is_file(output_)) {
      judge_parts(link);
    }
    // Nothing links a program, so it needs no record.
    if (const Binary binary = read_binary(output_); binary.is_library && binary.interpreter.empty()) {
      link.record.headers = headers_for_users_of(output_, binary, link.libraries, link.record, machine_.target);
      records_.write(output_, link.record);
      record_for_wrapped_build(output_, {});
    }
  }

  void judge_unseen_compiles(Inventory& inventory) {
    const Strings inputs = command_.link_inputs();
    const std::vector<UnseenInput> unseen = unseen_inputs(inputs, settings_);
    const std::vector<Failure> failures = check_unseen_compiles(inventory, inputs, unseen, settings_);
    report(failures, inventory.notes);
    if (failures.empty() && !unseen.empty()) {
      warn_of_blindness("`run` has not seen how " + unseen.front().file + " was compiled");
      outcome.errors += "  Fix: if you have its sources, build it anew under `run`, with a compiler that is given by "
                        "its name alone.\n";
    }
  }

  void judge_parts(const EditedLink& link) {
    Inventory inventory(machine_, settings_.request);
    std::vector<Failure> failures = check_exported_libraries(inventory, command_);
    if (!link.record.static_copies.empty()) {
      const ProcessImage image(inventory.dynamic_linker, machine_, output_, {});
      const Strings needed = texts_of(image.objects(), [](const ProcessImage::Object& object) { return object.name; });
      append(failures, check_single_copies(link.record.static_copies, needed, machine_.target));
    }
    if (step_.style == LinkStyle::wheel) {
      for (const std::string& library : link.record.pinned_libraries) {
        failures.push_back(links_pinned_library(library));
      }
    } else if (machine_.target.windows() && settings_.request.earlier.pinned && failures.empty()) {
      failures = copy_dlls_beside(inventory, output_, settings_.work_directory);
    }
    if (follows_opened_names(step_, settings_)) {
      append(failures,
             check_opening_libraries(inventory, real_path(output_), command_.link_inputs(), link.record, settings_));
    }
    report(failures, inventory.notes);
  }

  /// Returns whether it succeeded. `link` gets the static libraries that its command does not show.
  bool run_traced_link(EditedLink& link) {
    Strings command = link.command;
    command.emplace_back("-Wl,--trace,--trace");
    const bool has_linked = run_tool(command, KeptOutput::standard_output);
    const LinkerTrace trace(outcome.output, machine_);
    outcome.output = command_.has_flag(Flag::Meaning::linker_trace) ? outcome.output : trace.other_output;
    add_all_unique(link.record.static_copies, static_copies_among(trace.archives, step_.target, machine_.target));
    for (const std::string& archive : nvidia_libraries_among(trace.archives, machine_.target)) {
      if (!has_any(link.libraries, [&](const std::string& known) { return same_file(known, archive); })) {
        link.libraries.push_back(archive);
        unnamed_archives_.push_back(archive);
      }
    }
    return has_linked;
  }

  /// If the run path does not lead to the selected files, this first links again in a way that does.
  void judge_link(const EditedLink& link, Inventory& inventory, bool may_link_again) {
    const LinkStyle style = effective_style(step_.style, settings_.request.earlier);
    Strings named_files;
    while (true) {
      inventory.notes = {};
      LinkFindings findings =
          check_link(inventory, real_path(output_), link.libraries, command_.library_directories(), link.record);
      const std::size_t count_before = named_files.size();
      add_all_unique(named_files, findings.unpinned_files);
      GeneratedFiles generated{settings_.work_directory};
      const Strings arguments = arguments_that_lead_to(named_files, style, machine_, generated);
      if (!may_link_again || arguments.empty() || named_files.size() == count_before) {
        for (Failure& failure : findings.failures) {
          if (has(unnamed_archives_, failure.culprit)) {
            failure::blame_script_or_wrapper(failure);
          }
        }
        warn(findings.warnings);
        report(findings.failures, inventory.notes);
        return;
      }
      write_generated_files(generated);
      if (!run_tool(with_first_link_arguments(link.command, command_.compiler, arguments))) {
        remove_output(output_);
        return;
      }
      additions_.finish(link, inventory.dynamic_linker, real_path(output_));
    }
  }

  const BuildStep& step_;
  const BuildSettings& settings_;
  const Machine& machine_;
  const ToolRunner& runner_;
  const std::string output_;
  const BuildCommand command_;
  const RecordStore records_;
  LinkAdditions additions_;
  Strings unnamed_archives_;
};

} // namespace

Outcome launch(const BuildStep& step, const BuildSettings& settings, const ToolRunner& run_tool) {
  return Launcher(step, settings, run_tool).run();
}

Outcome run_launch_command(const Strings& operands, const Machine& machine) {
  BuildStep step = parse_build_step(operands);
  // Below `run`, the environment may turn the check down, but not up.
  if (!machine.variable(cmake_script_variable).empty() && step.is_judged) {
    if (const std::string mode = check_mode_in_environment(machine); mode != "ERROR") {
      step.set_check(mode);
    }
  }
  BuildSettings settings = BuildSettings::read(step.settings_file, machine);
  settings.machine = prepare_for_tools(settings);
  return with_real_tools(machine.absolute(step.output),
                         [&](const ToolRunner& runner) { return launch(step, settings, runner); });
}

} // namespace cuda_pathfinder::core
