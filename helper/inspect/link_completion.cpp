#include "inspect/link_completion.hpp"

#include "catalog/file_names.hpp"
#include "inspect/build_command.hpp"
#include "plan/toolkit_directory.hpp"

namespace cuda_pathfinder::core {
namespace {

const Component* library_with_link_name(const std::string& name) {
  for (const Component& component : catalog()) {
    if (component.is_linked() && component.file_stem == name) {
      return &component;
    }
  }
  return nullptr;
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

} // namespace

Strings directories_for_linking_by_name(const Strings& arguments, const Strings& directories,
                                        const std::string& work_directory) {
  Strings needed;
  for (const std::string& name : libraries_linked_by_name(arguments)) {
    for (const std::string& directory : directories) {
      const std::string stem = under(directory, "lib" + name);
      // All that a tree has is NVIDIA's, even if the catalog does not know it.
      const bool is_nvidias =
          is_within(directory, trees_directory(work_directory)) || library_with_link_name(name) != nullptr;
      if (is_nvidias && (is_file(stem + ".so") || is_file(stem + ".a"))) {
        add_unique(needed, directory);
        break;
      }
    }
  }
  // A toolkit's stubs also stand for libraries that it has, so the order must stay.
  Strings in_order;
  std::copy_if(directories.begin(), directories.end(), std::back_inserter(in_order),
               [&](const std::string& directory) { return has(needed, directory); });
  return in_order;
}

bool has_own_product(const Strings& libraries, const std::string& work_directory) {
  return std::any_of(libraries.begin(), libraries.end(), [&](const std::string& file) {
    const Component* library = library_with_file_name(name_of(file), Platform{});
    return library != nullptr && !library->package->in_toolkit() && !is_within(file, trees_directory(work_directory));
  });
}

std::vector<LinkPin> pins_for(const Strings& components, const Strings& libraries, const Selection& selection,
                              const std::string& work_directory) {
  std::vector<LinkPin> pins;
  for (const LinkPin& pin : selection.link_pins) {
    if (has(components, pin.component)) {
      pins.push_back(pin);
    }
  }
  for (const std::string& library : libraries) {
    const auto is_library = [&](const UsedFile& selected) { return same_file(selected.path, library); };
    if (is_within(library, trees_directory(work_directory)) && contains(name_of(library), ".so") &&
        !ends_with(parent_of(library), "/stubs") &&
        std::none_of(selection.used_libraries.begin(), selection.used_libraries.end(), is_library)) {
      pins.push_back({name_of(library), {parent_of(real_path(library))}});
      add_pins_of_dependencies(library, selection, pins);
    }
  }
  return pins;
}

Strings missing_pin_arguments(Strings arguments, const std::vector<LinkPin>& pins) {
  Strings missing;
  const auto add_if_missing = [&](const Strings& group) {
    if (std::search(arguments.begin(), arguments.end(), group.begin(), group.end()) == arguments.end()) {
      append(arguments, group);
      append(missing, group);
    }
  };
  for (const LinkPin& pin : pins) {
    for (const std::string& directory : pin.run_path) {
      add_if_missing({"-Wl,--disable-new-dtags,-rpath," + directory});
    }
    for (const std::string& input : pin.forced_inputs) {
      add_if_missing({"-Wl,--push-state,--no-as-needed", input, "-Wl,--pop-state"});
    }
  }
  return missing;
}

} // namespace cuda_pathfinder::core
