#include "inspect/hidden_library.hpp"

#include "catalog/file_names.hpp"

namespace cuda_pathfinder::core {
namespace {

bool may_be_the_projects_own(const std::string& file, const std::string& build_directory) {
  const Component* component = library_with_file_name(name_of(file), Platform{});
  return component == nullptr || component->package->versioning == Versioning::independent ||
         is_within(real_path(file), real_path(build_directory));
}

} // namespace

std::optional<failure::OwnLibraryHidden> find_hidden_library(const Machine& machine, const std::string& output,
                                                             const Strings& inputs, const std::vector<LinkPin>& pins,
                                                             const std::string& build_directory) {
  DynamicLinkerModel dynamic_linker(machine);
  const Binary& binary = dynamic_linker.binary(output);
  if (!binary.rpath) {
    return std::nullopt;
  }
  Strings our_directories;
  for (const LinkPin& pin : pins) {
    add_all_unique(our_directories, pin.run_path);
  }
  const Strings run_path = dynamic_linker.expand(*binary.rpath, parent_of(output));
  Strings other_directories;
  std::copy_if(run_path.begin(), run_path.end(), std::back_inserter(other_directories),
               [&](const std::string& directory) { return !has(our_directories, directory); });

  for (const std::string& name : binary.needed) {
    if (is_absolute(name) || dynamic_linker.find_in(our_directories, name).empty()) {
      continue;
    }
    const std::string own = dynamic_linker.find_in(other_directories, name);
    const std::string loaded = dynamic_linker.find_in(run_path, name);
    const auto is_own = [&](const std::string& input) { return same_file(input, own); };
    if (!own.empty() && !same_file(own, loaded) && may_be_the_projects_own(own, build_directory) &&
        std::any_of(inputs.begin(), inputs.end(), is_own)) {
      return failure::OwnLibraryHidden{own, loaded};
    }
  }
  return std::nullopt;
}

Strings with_our_run_path_last(Strings command) {
  const auto first_of_ours = std::stable_partition(command.begin(), command.end(), [](const std::string& argument) {
    return !starts_with(argument, "-Wl,--disable-new-dtags,-rpath,");
  });
  // The linker drops a directory that CMake's part of the run path already has, and CMake removes that part when it
  // installs the file. With a slash at its end, ours counts as another directory.
  for (auto argument = first_of_ours; argument != command.end(); ++argument) {
    *argument += "/";
  }
  return command;
}

} // namespace cuda_pathfinder::core
