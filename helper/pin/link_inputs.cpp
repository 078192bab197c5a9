#include "pin/link_inputs.hpp"

#include "binary/elf_writer.hpp"
#include "binary/pe.hpp"
#include "catalog/file_names.hpp"

namespace cuda_pathfinder::core {
namespace {

/// Whether a library is known to have no header, so that no program calls it.
bool is_never_called(const std::string& file, const Platform& target) {
  const Component* component = library_with_file_name(name_of(file), target);
  return component != nullptr && component->header.empty();
}

/// Whether a companion is a mere part of the library, and so may export the library's own functions, as cuDNN's do.
bool has_parts(const DependencyClosure& closure, const Platform& target) {
  return has_any(closure.companions, [&](const Companion& companion) {
    return companion.owner == closure.files.front() &&
           library_with_file_name(name_of(companion.file), target) == nullptr;
  });
}

} // namespace

std::string add_anchor(const std::string& recorded_name, const Platform& target, GeneratedFiles& generated) {
  // Saved .pc files refer to these paths, so the way in which they are named must stay.
  return generated.add("anchors/" + digest(recorded_name + target.text()) + ".so",
                       write_elf({target.arch, recorded_name}));
}

bool must_not_add_run_path(const ComponentPlan& component, const Artifact& library) {
  return library.component->kind == ComponentKind::driver || has(component.beside_stub, library.file);
}

Strings forced_link_inputs(const ComponentPlan& component, const Platform& target, LinkStyle style,
                           GeneratedFiles& generated) {
  if (target.windows()) {
    return {};
  }
  Strings inputs;
  const std::vector<Companion>& companions = component.resolved->closure.companions;
  for (const NeededEntry& entry : component.needed_entries) {
    const auto& [file, recorded_name] = entry;
    // A later release may have other companions.
    if (style == LinkStyle::wheel &&
        has_any(companions, [&](const Companion& each) { return each.file == entry.file; })) {
      continue;
    }
    if (recorded_name.empty() || (style != LinkStyle::pinned && is_absolute(recorded_name))) {
      inputs.push_back(file);
    } else {
      inputs.push_back(add_anchor(recorded_name, target, generated));
    }
  }
  if (style != LinkStyle::wheel) {
    // Reading the real file can double the time of a small link. But an anchor makes the linker skip a later file of
    // the same SONAME, and a .pc file should not depend on our cache without need.
    for (const NeededEntry& entry : component.opened_later) {
      const bool uses_anchor = generated.lasts_as_long_as_the_build && is_never_called(entry.file, target);
      inputs.push_back(uses_anchor ? add_anchor(entry.recorded_name, target, generated) : entry.file);
    }
  }
  // The library must come before its parts. Otherwise they answer the program's calls, and the linker drops it.
  if (const DependencyClosure& closure = component.resolved->closure; !inputs.empty() && has_parts(closure, target)) {
    const std::string& library = closure.files.front()->file;
    if (component.needed_entries.empty() || component.needed_entries.front().file != library) {
      inputs.insert(inputs.begin(), library);
    }
  }
  for (const Artifact* file : component.resolved->closure.files) {
    if (file != component.resolved->leading_file && must_not_add_run_path(component, *file)) {
      add_unique(inputs, file->file);
    }
  }
  return inputs;
}

ImportLibrary import_library_for(const Artifact& dll, const Platform& target, GeneratedFiles& generated) {
  constexpr std::size_t most_bytes_to_search = 4U << 20U;
  const std::string dll_name = name_of(dll.file);
  const std::string component_name(dll.component->name);
  for (const std::string& directory : dll.install->directories(*dll.component->package, FileKind::static_library)) {
    // An import library of another release would import another DLL, so check that it names this one.
    const std::string shipped = under(directory, component_name + ".lib");
    if (contains(read_start(shipped, most_bytes_to_search), dll_name) && !read_binary(shipped).is_foreign_to(target)) {
      return {shipped, ""};
    }
  }
  Bytes bytes = Bytes::of_file(dll.file);
  const std::string exports = "LIBRARY \"" + dll_name + "\"\nEXPORTS\n  " + join(read_pe_exports(bytes), "\n  ") + "\n";
  const std::string stem = "imports/" + component_name + "-" + digest(exports);
  return {under(generated.work_directory, stem + ".lib"), generated.add(stem + ".def", exports)};
}

} // namespace cuda_pathfinder::core
