#include "report/link_files.hpp"

#include "binary/elf.hpp"
#include "binary/pe.hpp"

#include <stdexcept>

namespace cuda_pathfinder::core {

std::string write_work_file(const Inventory& inventory, const std::string& name, std::string_view content) {
  const std::string& directory = inventory.request.work_directory;
  std::string file = under(directory, name);
  if (directory.empty() || !write_file(file, content)) {
    throw std::runtime_error("cannot write " + file + "; give a writable directory with --work-dir.");
  }
  return file;
}

Strings system_libraries(const ResolvedComponent& result, const Platform& target) {
  std::vector<const Component*> components{&result.component()};
  for (const Artifact* artifact : result.closure.files) {
    components.push_back(artifact->component);
  }
  Strings names;
  for (const Component* component : result.requested.headers_only ? std::vector<const Component*>() : components) {
    const Names& own = target.windows() ? component->windows_system_libraries : component->linux_system_libraries;
    add_all_unique(names, Strings(own.begin(), own.end()));
  }
  return names;
}

Strings forced_inputs(const Inventory& inventory, const ResolvedComponent& result, bool relocatable) {
  Strings inputs;
  const Arch arch = inventory.machine.target.arch;
  for (const NeededEntry& needed_entries : result.needed_entries) {
    if (needed_entries.anchor.empty() || (relocatable && is_absolute(needed_entries.anchor))) {
      inputs.push_back(needed_entries.file);
    } else {
      inputs.push_back(write_work_file(
          inventory, "anchors/" + digest(needed_entries.anchor + inventory.machine.target.text()) + ".so",
          write_elf({arch, needed_entries.anchor})));
    }
  }
  // As a plain link item, the directory of a stub or a compat driver would enter CMake's run path.
  for (const Artifact* artifact : inventory.machine.target.windows() ? Artifacts() : result.closure.files) {
    if (artifact != result.leading_file && artifact->component->kind == ComponentKind::driver) {
      inputs.push_back(artifact->file);
    }
  }
  return inputs;
}

std::string import_library_source(const Inventory& inventory, const Artifact& dll) {
  const std::string name = name_of(dll.file);
  for (const std::string& directory : dll.install->directories(*dll.component->package, FileKind::static_library)) {
    // One of another release would import another DLL.
    std::string shipped = under(directory, std::string(dll.component->name) + ".lib");
    if (contains(read_start(shipped, 4U << 20U), name) &&
        !read_binary(shipped).is_foreign_to(inventory.machine.target)) {
      return shipped;
    }
  }
  Bytes bytes = Bytes::of_file(dll.file);
  const std::string text = "LIBRARY \"" + name + "\"\nEXPORTS\n  " + join(read_pe_exports(bytes), "\n  ") + "\n";
  return write_work_file(inventory, "imports/" + std::string(dll.component->name) + "-" + digest(text) + ".def", text);
}

} // namespace cuda_pathfinder::core
