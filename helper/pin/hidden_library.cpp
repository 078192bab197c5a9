#include "pin/hidden_library.hpp"

#include "catalog/file_names.hpp"
#include "pin/link_plan.hpp"
#include "pin/loading_failures.hpp"

namespace cuda_pathfinder::core {
namespace {

/// `libz` for `/usr/lib/libz.so.1`; empty if the name is not that of a shared library.
std::string shared_library_stem(const std::string& file) {
  const std::string name = name_of(file);
  return ends_with(name, ".so") || contains(name, ".so.") ? name.substr(0, name.find(".so")) : "";
}

/// A copy of one of NVIDIA's libraries in another install is not the project's own. That one is meant to lose.
bool is_the_projects_own(Inventory& inventory, const std::string& file, const std::string& build_directory) {
  if (inventory.dynamic_linker.is_system_directory(real_path(parent_of(file)))) {
    return false;
  }
  const Component* component = library_with_file_name(name_of(file), Platform{});
  if (component == nullptr || is_within(real_path(file), real_path(build_directory))) {
    return true;
  }
  const Artifact& library = inventory.examine(*component, FileKind::library, file);
  return library.install->kind().is_plain_prefix && !library.install->release().known() && !library.cuda.has_minor();
}

} // namespace

HiddenLibraries find_hidden_libraries(Inventory& inventory, const Strings& inputs, const Strings& run_path,
                                      const std::string& build_directory) {
  HiddenLibraries hidden;
  for (const std::string& directory : run_path) {
    // A link can have thousands of inputs, so only those with a name like that of a file here are opened.
    std::set<std::string> stems;
    for (const std::string& name : list_directory(directory)) {
      stems.insert(shared_library_stem(name));
    }
    stems.erase("");
    for (const std::string& input : inputs) {
      if (stems.count(shared_library_stem(input)) == 0 || has(run_path, parent_of(real_path(input)))) {
        continue;
      }
      const std::string rival = under(directory, inventory.dynamic_linker.soname_of(input));
      if (is_file(rival) && !same_file(rival, input) && is_the_projects_own(inventory, input, build_directory) &&
          !same_content(rival, input)) {
        hidden.push_back({input, rival});
      }
    }
  }
  return hidden;
}

Strings without_hiding_directories(Strings words, const HiddenLibraries& hidden) {
  for (const HiddenLibrary& each : hidden) {
    std::replace(words.begin(), words.end(), run_path_argument(parent_of(each.loaded)), std::string());
  }
  return words;
}

Strings pinned_files_in(Inventory& inventory, const Strings& directories, const Strings& libraries,
                        const Strings& components) {
  Strings files;
  for (const UsedFile& selected : inventory.request.earlier.used_libraries) {
    if (has(components, selected.user) && !ends_with(selected.path, ".a") &&
        has(directories, parent_of(selected.path))) {
      add_unique(files, selected.path);
    }
  }
  // The project may also have found a library, such as cuDNN, in the toolkit tree.
  for (const std::string& library : libraries) {
    const std::string file = under(parent_of(real_path(library)), inventory.dynamic_linker.binary(library).soname);
    if (has(directories, parent_of(file)) && same_file(file, library)) {
      add_unique(files, file);
    }
  }
  return files;
}

std::vector<Failure> check_hidden_libraries(Inventory& inventory, const std::string& output,
                                            const HiddenLibraries& hidden) {
  std::vector<Failure> failures;
  DynamicLinkerModel& dynamic_linker = inventory.dynamic_linker;
  for (const HiddenLibrary& each : hidden) {
    const Binary& binary = dynamic_linker.binary(output);
    const Strings run_path =
        dynamic_linker.expand(binary.runpath.value_or(binary.rpath.value_or("")), parent_of(output));
    const bool links_both = has(binary.needed, each.loaded);
    if (has(binary.needed, name_of(each.loaded)) &&
        (links_both || same_file(dynamic_linker.find_in(run_path, name_of(each.loaded)), each.loaded))) {
      failures.push_back(failure::own_library_hidden(each.linked, each.loaded, links_both));
    }
  }
  return failures;
}

} // namespace cuda_pathfinder::core
