#include "build_check/link_edits.hpp"

#include "build_check/link_check.hpp"
#include "build_check/mixed_parts.hpp"
#include "build_check/object_records.hpp"
#include "catalog/file_names.hpp"
#include "pin/driver_stub.hpp"
#include "pin/link_plan.hpp"
#include "pin/pinning.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The `-L` options for those of our directories in which one of the command's `-l` options finds a library of
/// NVIDIA's.
Strings options_for_linking_by_name(const BuildCommand& command, const BuildSettings& settings) {
  Strings directories = settings.toolkit_link_directories;
  directories.push_back(driver_names_directory(settings.work_directory));
  std::vector<bool> is_needed(directories.size());
  for (const std::string& name : values_of(command.flags, Flag::Meaning::library)) {
    const bool is_in_catalog = has_any(
        catalog(), [&](const Component& component) { return component.is_linked() && component.file_stem == name; });
    for (std::size_t index = 0; index < directories.size(); ++index) {
      const std::string stem = under(directories[index], "lib" + name);
      // All that a tree has is NVIDIA's, even if the catalog does not know it.
      if ((is_in_catalog || is_within(stem, settings.trees)) && (is_file(stem + ".so") || is_file(stem + ".a"))) {
        is_needed[index] = true;
        break;
      }
    }
  }
  // A toolkit's stubs also stand for libraries that it has, so the order must stay.
  Strings options;
  for (std::size_t index = 0; index < directories.size(); ++index) {
    if (is_needed[index]) {
      options.push_back("-L" + directories[index]);
    }
  }
  return options;
}

/// Whether the project itself names a library of NVIDIA's that is not part of the toolkit, such as cuDNN.
bool has_own_product(const BuildCommand& command, const Strings& inputs, const BuildSettings& settings) {
  Strings named = values_of(command.flags, Flag::Meaning::library_directory);
  append(named, values_of(command.flags, Flag::Meaning::input));
  std::transform(named.begin(), named.end(), named.begin(),
                 [&](const std::string& path) { return settings.machine.absolute(path); });
  const Strings libraries = nvidia_libraries_among(inputs, settings.machine.target);
  return has_any(libraries, [&](const std::string& file) {
    const Component* library = library_with_file_name(name_of(file), Platform{});
    return library != nullptr && !library->package->in_toolkit() && (has(named, file) || has(named, parent_of(file))) &&
           !is_within(file, settings.trees);
  });
}

/// A library such as cuDNN has a run path of its own, which ignores the program's. So the program names what it needs.
void add_pins_of_dependencies(const std::string& library, const Selection& selection, std::vector<LinkPin>& pins) {
  const Component* component = library_with_file_name(name_of(real_path(library)), Platform{});
  if (component == nullptr) {
    return;
  }
  for (const Dependency& dependency : component->dependencies) {
    for (const LinkPin& pin : selection.link_pins) {
      if (const SelectedFile* file = selection.file_of(pin.component);
          pin.component == dependency.name && file != nullptr) {
        pins.push_back(pin);
        pins.back().forced_inputs.push_back(file->path);
      }
    }
  }
}

/// The pins of the libraries that are reached through a toolkit tree, and are not part of the selection.
std::vector<LinkPin> pins_of_tree_libraries(const Strings& libraries, const BuildSettings& settings) {
  const Selection& selection = settings.request.earlier;
  std::vector<LinkPin> pins;
  for (const std::string& library : libraries) {
    const auto is_library = [&](const UsedFile& selected) { return same_file(selected.path, library); };
    if (is_within(library, settings.trees) && contains(name_of(library), ".so") &&
        !ends_with(parent_of(library), "/stubs") && !has_any(selection.used_libraries, is_library)) {
      pins.push_back({name_of(library), {parent_of(real_path(library))}});
      add_pins_of_dependencies(library, selection, pins);
    }
  }
  return pins;
}

/// Whether a DT_RPATH would also apply to libraries that are not NVIDIA's.
bool has_own_run_path(const BuildCommand& command, const Strings& inputs, const Strings& libraries,
                      const Strings& pinned) {
  Strings ours = texts_of(pinned, real_path);
  append(ours, texts_of(libraries, [](const std::string& library) { return real_path(parent_of(library)); }));
  const auto is_other = [&](const std::string& directory) { return !has(ours, real_path(directory)); };
  const auto is_other_library_in_ours = [&](const std::string& input) {
    return contains(name_of(input), ".so") && has(pinned, parent_of(input)) &&
           linked_component_of(input, Platform{}) == nullptr;
  };
  return has_any(split(join(values_of(command.flags, Flag::Meaning::run_path), ":"), ":"), is_other) ||
         has_any(inputs, is_other_library_in_ours);
}

Strings without_rpath_tag(const Strings& given, const BuildSettings& settings) {
  const BuildCommand command(given, settings);
  return command.with_words(texts_of(command.words, [](const std::string& word) {
    return word == rpath_tag_argument ? "" : replace_all(word, rpath_tag_argument, "-Wl");
  }));
}

/// A shared library that names a file by its path loads it even into a host that has another copy. So it asks for the
/// SONAME, and our directories come first. If that does not lead to the file, the launcher links again.
Strings with_run_path_for_full_paths(const Strings& command, const LinkPlan& plan, const Strings& hiding,
                                     const BuildSettings& settings, Inventory& inventory) {
  Strings first;
  const Strings edited = with_forced_inputs_replaced(command, settings, [&](const std::string& input) {
    std::string file = read_binary(input).soname;
    const std::string directory = parent_of(file);
    const bool is_pinned = has(plan.run_path, directory) && !has(hiding, directory);
    if (!is_absolute(file) || !is_file(file) ||
        !(is_pinned || inventory.dynamic_linker.is_system_directory(directory))) {
      return input;
    }
    append(first, is_pinned ? Strings{run_path_argument(directory)} : Strings());
    return file;
  });
  return with_first_link_arguments(edited, BuildCommand(command, settings).compiler, first);
}

} // namespace

Strings with_forced_inputs_replaced(const Strings& command, const BuildSettings& settings,
                                    const std::function<std::string(const std::string& file)>& replace) {
  const BuildCommand parsed(command, settings);
  Strings words = parsed.words;
  for (std::size_t index = 2; index < words.size(); ++index) {
    if (words[index - 2] == force_next_input && words[index] == end_of_forced_input) {
      words[index - 1] = replace(words[index - 1]);
    }
  }
  return parsed.with_words(words);
}

EditedLink edit_link(const BuildStep& step, const BuildCommand& command, bool may_edit, const BuildSettings& settings,
                     Inventory& inventory, GeneratedFiles& generated) {
  const Selection& selection = settings.request.earlier;
  const Machine& machine = settings.machine;
  const std::string output = machine.absolute(step.output);
  const bool has_toolkit = !settings.toolkit_link_directories.empty();
  Strings inputs = command.link_inputs();
  inputs.erase(std::remove(inputs.begin(), inputs.end(), output), inputs.end());
  EditedLink link{step.command, {}, RecordStore(settings).merged(inputs), {}};
  BuildRecord& record = link.record;
  record.merge(step.record_of_sources, {});
  record.merge(record_of_exported_libraries(command, selection, step.only_warns), settings.unchecked_targets);

  // Many projects name /usr/local/cuda/lib64, which must lose if the objects have the selected headers. But a directory
  // with the project's own cuDNN must win.
  const Strings directories = may_edit ? options_for_linking_by_name(command, settings) : Strings();
  const bool directories_come_first = !directories.empty() && record.uses_our_targets && has_toolkit &&
                                      !has_own_product(command, inputs, settings) &&
                                      (!settings.request.is_wrapped || unseen_inputs(inputs, settings).empty());
  const auto with_directories = [&](Strings words) {
    append(words, directories_come_first ? Strings() : directories);
    return with_first_link_arguments(words, command.compiler, directories_come_first ? directories : Strings());
  };
  link.command = with_directories(step.command);
  if (!directories.empty()) {
    inputs = BuildCommand(link.command, settings).link_inputs();
  }
  link.libraries = nvidia_libraries_among(inputs, machine.target);
  const Strings components = selected_components_among(link.libraries, selection, machine.target);

  const LinkStyle style = effective_style(step.style, selection);
  // Where CMake cannot edit a run path, it links a second file for installing, which lacks the build's run path.
  link.has_build_run_path = !step.has_no_build_run_path && !contains(output, "/CMakeRelink.dir/");
  const bool may_be_pinned = selection.pinned && (style == LinkStyle::pinned || link.has_build_run_path);
  // Our files may come without our link options: from a variable, or from a static library without policy CMP0099.
  const bool uses_selection = may_edit && command.takes_linker_flags() &&
                              !command.has_flag(Flag::Meaning::device_link) &&
                              (!components.empty() || record.uses_our_targets || has_toolkit);
  const LinkPlan plan =
      plan_link({components, pins_of_tree_libraries(link.libraries, settings), command.words}, selection, style);
  const bool is_pinned_directly = uses_selection && may_be_pinned && plan.needs_rpath_tag;
  if (is_pinned_directly) {
    link.hidden = find_hidden_libraries(inventory, inputs, plan.run_path, parent_of(settings.work_directory));
    const bool is_library = command.has_flag(Flag::Meaning::shared_output);
    const bool keeps_runpath =
        style == LinkStyle::pinned && !is_library &&
        (step.has_install_run_path || has_own_run_path(command, inputs, link.libraries, plan.run_path));
    const Strings hiding = texts_of(link.hidden, [](const HiddenLibrary& each) { return parent_of(each.loaded); });
    const Strings real_run_path = texts_of(plan.run_path, [&](const std::string& each) {
      return is_directory(machine.sysroot + each) ? machine.sysroot + each : each;
    });
    const Strings named =
        pinned_files_in(inventory, keeps_runpath ? real_run_path : hiding, link.libraries, components);
    link.full_paths = keeps_runpath ? named : Strings();
    Strings first = arguments_that_lead_to(named, style, machine, generated);
    for (const Strings& group : plan.argument_groups) {
      append(first, without_hiding_directories(group, link.hidden) == group ? group : Strings());
    }
    link.command = with_directories(command.with_words(without_hiding_directories(command.words, link.hidden)));
    link.command = with_first_link_arguments(link.command, command.compiler, first);
    if (is_library && style == LinkStyle::pinned) {
      link.command = with_run_path_for_full_paths(link.command, plan, hiding, settings, inventory);
    }
    if (keeps_runpath) {
      link.command = without_rpath_tag(link.command, settings);
    } else {
      // The last such flag wins, and another package may have asked for a DT_RUNPATH.
      link.command.emplace_back(rpath_tag_argument);
    }
    if (style == LinkStyle::pinned) {
      add_unique(record.pinned_libraries, step.target);
    }
  }
  // The linker wants to see the driver even if only one of the program's shared libraries calls it.
  if (const std::string stubs = driver_names_directory(settings.work_directory);
      uses_selection && is_directory(stubs)) {
    append(link.command,
           contains(stubs, ",") ? Strings{"-Xlinker", "-rpath-link=" + stubs} : Strings{"-Wl,-rpath-link," + stubs});
  }
  add_all_unique(record.linked_components, components);
  // A build that has no targets of ours uses the selection wherever it uses CUDA.
  const auto is_of_cuda = [&](const std::string& file) {
    const Component& component = *linked_component_of(file, machine.target);
    return component.kind != ComponentKind::driver && !component.other_vendors_use_file_name;
  };
  record.uses_our_targets = record.uses_our_targets || !components.empty() ||
                            (settings.request.is_wrapped && has_any(link.libraries, is_of_cuda));
  record.is_pinned = is_pinned_directly || (may_be_pinned && record.is_pinned);
  return link;
}

Strings arguments_that_lead_to(const Strings& files, LinkStyle style, const Machine& machine,
                               GeneratedFiles& generated) {
  Strings arguments;
  for (const std::string& file : files) {
    if (style == LinkStyle::pinned) {
      append(arguments, {force_next_input, add_anchor(path_on_target(machine, file), machine.target, generated),
                         end_of_forced_input});
    } else if (style == LinkStyle::wheel) {
      // Without the dot, the linker might drop CMake's own entry as a repetition, and CMake could not replace it.
      add_unique(arguments, "-Wl,-rpath," + parent_of(file) + "/.");
    }
  }
  return arguments;
}

} // namespace cuda_pathfinder::core
