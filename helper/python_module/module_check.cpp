#include "python_module/module_check.hpp"

#include "catalog/file_names.hpp"
#include "guard/table.hpp"
#include "installs/file_release.hpp"
#include "messages/failure_message.hpp"
#include "messages/search_failures.hpp"
#include "python_module/module_failures.hpp"
#include "select/host_python.hpp"

namespace cuda_pathfinder::core {
namespace {

std::string module_name_of(const std::string& file) { return name_of(file).substr(0, name_of(file).find('.')); }

/// Whether a package around a module has a preload of ours, and an __init__.py that names it before the module.
bool has_preload(const std::string& file) {
  constexpr std::size_t size_limit = 1U << 20U;
  Strings mentioned;
  Strings preloads;
  for (const std::string& directory : directory_and_ancestors(parent_of(file))) {
    if (!is_file(under(directory, "__init__.py")) && directory != parent_of(file)) {
      break;
    }
    // Python runs the outermost first.
    Strings names;
    for (const std::string& line : lines(read_start(under(directory, "__init__.py"), size_limit))) {
      append(names, split(line.substr(0, line.find('#')), " \t.,;()\"'"));
    }
    append(names, mentioned);
    mentioned = names;
    for (const std::string& source : list_matching(directory, {Placeholder::any_text, ".py"})) {
      if (starts_with(read_start(source, 100), R"("""Loads the NVIDIA libraries of an extension module)")) {
        preloads.push_back(module_name_of(source));
      }
    }
  }
  for (const std::string& name : mentioned) {
    if (has(preloads, name) || name == module_name_of(file)) {
      return has(preloads, name);
    }
  }
  return false;
}

/// The Python's copy of the library that has this name; null if there is none.
const Artifact* copy_of_python(Inventory& inventory, const std::string& name, const Version& cuda) {
  const Component* component = library_with_file_name(name, inventory.machine.target);
  if (component == nullptr || component->kind == ComponentKind::driver) {
    return nullptr;
  }
  for (const Artifact* copy : copies_of_python(inventory, *component)) {
    if ((equal_ignoring_case(copy->soname(), name) || name_of(copy->file) == name) &&
        copy->cuda.has_same_major_as(cuda)) {
      return copy;
    }
  }
  return nullptr;
}

bool is_from_system(const LibraryMatch& match) {
  return match.rule == LookupRule::cache || match.rule == LookupRule::default_directory ||
         match.rule == LookupRule::library_path;
}

std::optional<Failure> judge_against_python(Inventory& inventory, const Inspection::Library& library,
                                            const Version& compiled_with, bool is_shipped, bool has_guard) {
  const Component* component = library_with_file_name(name_of(library.name), inventory.machine.target);
  if (library.opened_later || component == nullptr || component->kind == ComponentKind::driver) {
    return std::nullopt;
  }
  const Artifact* loaded = library.artifact;
  if (std::optional<Failure> other =
          loaded != nullptr ? check_against_python(inventory, *loaded, /*only_major=*/true) : std::nullopt) {
    return other;
  }
  const Artifact* own = copy_of_python(inventory, name_of(library.name), compiled_with);
  if (own != nullptr && (loaded == nullptr || !same_file(own->file, loaded->file))) {
    return failure::misses_pythons_copy(library.match, *own);
  }
  if (own == nullptr && is_shipped && (!library.match || is_from_system(library.match))) {
    Version cuda = compiled_with;
    cuda.refine(major_in_file_name(*component, library.name));
    const std::vector<Place>& sites = inventory.search_order.places(SourceKind::site_packages, *component);
    return failure::python_lacks_library(library.name, library.match)
        .mended_in(sites.empty() ? nullptr : sites.front().install, {component, FileKind::library, cuda});
  }
  if (!has_guard && loaded != nullptr && loaded->cuda.has_same_major_as(compiled_with) &&
      is_older_than_headers(loaded->cuda, compiled_with)) {
    return failure::older_than_headers(*loaded, compiled_with)
        .mended_in(loaded->install, {component, FileKind::library, compiled_with});
  }
  return std::nullopt;
}

/// Whichever package has brought another major's copy may load it too.
void warn_of_other_majors(Inventory& inventory, const Artifact& library) {
  for (const Artifact* copy : copies_of_python(inventory, *library.component)) {
    if (!copy->cuda.has_same_major_as(library.cuda)) {
      const Failure failure = failure::python_has_other_release(library, *copy, /*is_built=*/true);
      inventory.notes.warn(failure_summary_with_fix(failure, inventory.machine.target));
    }
  }
}

} // namespace

Version release_of_file_in_wheel(const std::string& file) {
  if (const GuardTable table = GuardTable::read(file); table.cuda.known()) {
    return table.is_in_wheel ? table.cuda : Version();
  }
  return release_after_banner(file, "cuda-pathfinder: compiled with CUDA "); // as version 1.0 wrote it
}

bool is_python_module(const std::string& file) {
  const Binary binary = read_binary(file);
  if (!binary.is_library || !binary.interpreter.empty()) {
    return false;
  }
  return ends_with(lower(file), ".pyd") || has_symbol_with_prefix(file, binary, "Py") ||
         (binary.rpath && contains(*binary.rpath, "$ORIGIN") && release_of_file_in_wheel(file).known());
}

Inspection check_python_module(Inventory& inventory, const std::string& file, const ModuleContext& context) {
  const Version compiled_with = release_of_file_in_wheel(file);
  HostProcess host;
  host.may_open_libraries = true;
  if (!context.python.empty() && !inventory.machine.cross) {
    host.rpaths = requester_of(inventory.dynamic_linker, real_path(context.python)).rpaths;
  }
  if (has_preload(file)) {
    host.preloaded = [&](const std::string& name) {
      const Artifact* copy = copy_of_python(inventory, name, compiled_with);
      return copy != nullptr ? copy->file : "";
    };
  }
  Inspection inspection = predict_loading(inventory, file, host);

  const bool has_guard = GuardTable::place_in(file).size != 0;
  std::vector<Failure> failures;
  for (const Inspection::Library& library : inspection.libraries) {
    if (std::optional<Failure> failure = judge_against_python(
            inventory, library, compiled_with, context.is_in_wheel || compiled_with.known(), has_guard)) {
      failures.push_back(*failure);
    } else if (library.artifact != nullptr && library.artifact->component->is_one_per_process) {
      warn_of_other_majors(inventory, *library.artifact);
    }
  }
  if (!context.python_is_known) {
    for (const Failure& failure : failures) {
      inventory.notes.warn(failure_summary_with_fix(failure, inventory.machine.target));
    }
  } else if (!failures.empty()) {
    // These say the same of a library that is not found, and have the right fix.
    std::copy_if(inspection.failures.begin(), inspection.failures.end(), std::back_inserter(failures),
                 [](const Failure& failure) { return !failure.is({"library_not_found"}); });
    inspection.failures = failures;
  }
  if (context.is_in_wheel) {
    append(inspection.failures, shipping_faults(inventory.dynamic_linker.binary(file), {}));
  }
  return inspection;
}

std::vector<Failure> shipping_faults(const Binary& binary, const Strings& allowed_directories) {
  std::vector<Failure> failures;
  for (const std::string& directory : split(binary.runpath.value_or(binary.rpath.value_or("")), ":")) {
    if (!starts_with(directory, "$ORIGIN") && !starts_with(directory, "${ORIGIN}") &&
        !has(allowed_directories, directory)) {
      failures.push_back(failure::run_path_not_shippable(directory));
    }
  }
  for (const std::string& name : binary.needed) {
    const Component* component = library_with_file_name(name_of(name), binary.platform.value_or(Platform{}));
    if (component != nullptr && (contains(name, "/") || component->soname_scheme == SonameScheme::cuda_release)) {
      failures.push_back(failure::name_not_shippable(name));
    }
  }
  return failures;
}

} // namespace cuda_pathfinder::core
