#include "loader/search.hpp"

#include <cuda_pathfinder/cuda_pathfinder.hpp>

#include "loader/messages.hpp"

#include <array>

namespace cuda_pathfinder::run_time {
namespace {

/// The components whose presence tells which major a process or an environment is for, the most telling first.
std::array<const ComponentRow*, 6> witnesses_for(const ComponentRow& component) {
  return {&component, find_row("cupti"), find_row("cudart"), find_row("nvrtc"), find_row("cublas"), find_row("cufft")};
}

bool includes_headers_of(const ComponentRow& component, const PackageRow& package) {
  return has_any(component.included_headers, [&](const DependencyRow& included) {
    const ComponentRow& other = *find_row(included.name.c_str());
    return &other.package() == &package || includes_headers_of(other, package);
  });
}

Strings candidates_in(const Machine& machine, const Location& location, const ComponentRow& component,
                      FileKind file_kind, int cuda_major) {
  if (location.only_file != nullptr) {
    return file_kind == component.file_kind ? Strings{location.only_file} : Strings();
  }
  Strings files;
  if (location.kind == Location::Kind::dynamic_linker) {
    for (const FileName& name : component.file_names) {
      if (file_kind == FileKind::library && !component.other_vendors_use_file_name) {
        append(files, files_of_dynamic_linker(machine, pattern_of(name)));
      }
    }
    return files;
  }
  if (location.kind == Location::Kind::include_directory) {
    return {under(location.root, component.header.c_str())};
  }
  for (const std::string& directory : directories_in(machine, location, component.package(), file_kind, cuda_major)) {
    if (file_kind == FileKind::header) {
      files.push_back(under(directory, component.header.c_str()));
      continue;
    }
    for (const FileName& name : component.file_names) {
      append(files, files_matching(directory, pattern_of(name)));
    }
  }
  return files;
}

} // namespace

Search::Search(const ComponentRow& component, int process_major, Machine machine)
    : machine_(std::move(machine)), log_(machine_), places_(machine_),
      refuses_older_(!is_one_of(upper(machine_.variable("CUDA_PATHFINDER_CHECK")), {"WARN", "OFF"})),
      cuda_major_(process_major) {
  if (cuda_major_ == 0) {
    cuda_major_ = table.cuda_majors.count == 1 ? *table.cuda_majors.begin() : choose_major(component);
    unused_.clear();
  }
}

int Search::choose_major(const ComponentRow& component) {
  for (const ComponentRow* witness : witnesses_for(component)) {
    for (const FoundFile& loaded : loaded_copies(*witness)) {
      if (has(table.cuda_majors, loaded.cuda.major_number())) {
        return loaded.cuda.major_number();
      }
    }
  }
  for (const Location& location : places_.for_component(component)) {
    // What a Python imports later will be of its own major, even if it lacks this component.
    const bool is_of_python = !places_.python().empty() &&
                              (location.source == SourceKind::site_packages || location.source == SourceKind::conda);
    int best_major = 0;
    int best_count = 0;
    for (const int major : table.cuda_majors) {
      int count = 0;
      for (const ComponentRow* witness : witnesses_for(component)) {
        if (witness == &component || is_of_python) {
          const std::optional<FoundFile> file = find_in(location, *witness, witness->file_kind, major);
          count += file && file->cuda.known() ? 1 : 0;
        }
      }
      if (count > best_count) {
        best_major = major;
        best_count = count;
      }
    }
    if (best_major != 0) {
      return best_major;
    }
  }
  return 0;
}

FoundFiles Search::loaded_copies(const ComponentRow& component) {
  FoundFiles copies;
  if (component.file_kind != FileKind::library) {
    return copies;
  }
  std::vector<NamePattern> names;
  for (const FileName& name : component.file_names) {
    names.push_back(pattern_of(name));
  }
  for (const std::string& file : loaded_libraries(names, component.version_function.c_str())) {
    const Location process{Location::Kind::dynamic_linker, "", SourceKind::already_loaded};
    copies.push_back(examine_file(machine_, component, FileKind::library, file, process));
  }
  return copies;
}

// With a major of 0, it takes a file of any that is allowed.
std::optional<FoundFile> Search::find_in(const Location& location, const ComponentRow& component, FileKind file_kind,
                                         int cuda_major) {
  for (const int major : table.cuda_majors) {
    if (cuda_major != 0 && major != cuda_major) {
      continue;
    }
    for (const std::string& path : candidates_in(machine_, location, component, file_kind, major)) {
      if (!is_file(path)) {
        continue;
      }
      std::string real = file_kind == FileKind::header ? path : with_real_directory(path);
      // A link in a directory such as /usr/local/lib only makes a toolkit's library visible.
      if (const std::string own = under(parent_of(real_path(real)), name_of(real));
          is_system_prefix(parent_of(parent_of(real))) && same_file(own, real)) {
        real = own;
      }
      FoundFile file = examine_file(machine_, component, file_kind, real, location);
      // A pattern also matches the longer name of the real file, beside the one that programs ask for.
      if (const std::string by_soname = under(parent_of(real), file.binary.soname); same_file(by_soname, real)) {
        file.path = by_soname;
      }
      std::string fault = why_not_usable(file, file_kind, machine_.target, major);
      if (fault.empty() && file_kind == FileKind::library && refuses_older_ && file.is_too_old()) {
        fault = why_too_old(file);
      }
      log_.write(Log::debug, component.name.c_str() + (": " + file.label()) + ": " + file.path +
                                 (fault.empty() ? " suits" : " is not used (" + fault + ")"));
      if (fault.empty()) {
        return file;
      }
      add_unique(unused_, file.path + " (" + fault + ")");
    }
  }
  return std::nullopt;
}

std::optional<FoundFile> Search::find(const ComponentRow& component, const FoundFile* user) {
  for (const FoundFile& loaded : loaded_copies(component)) {
    if ((cuda_major_ == 0 || loaded.cuda.agrees_with({cuda_major_})) && !loaded.is_stub()) {
      return loaded;
    }
  }
  Locations locations;
  if (component.kind == ComponentKind::driver) {
    locations.push_back({Location::Kind::dynamic_linker, "", SourceKind::system_search});
  } else {
    // The order of places may not lead to the user's own install at all.
    if (user != nullptr && places_.root_variable(component).empty()) {
      locations.push_back({user->install.kind, user->install.root,
                           user->is_already_loaded() ? SourceKind::system_search : user->source});
    }
    append(locations, places_.for_component(component));
  }
  for (const Location& location : locations) {
    if (std::optional<FoundFile> file = find_in(location, component, component.file_kind, cuda_major_)) {
      return file;
    }
  }
  return std::nullopt;
}

// Two majors of a library can be loaded side by side only if their SONAMEs differ. Windows tells DLLs apart by their
// paths. And a process can have only one CUPTI, whatever it is called.
void Search::refuse_loaded_rival(const ComponentRow& component, const ComponentRow& wanted_by) {
  const bool has_one_name = !machine_.target.windows() && component.names_of_majors.count == 0;
  for (const FoundFile& loaded : loaded_copies(component)) {
    const bool is_other_major = cuda_major_ != 0 && !loaded.cuda.agrees_with({cuda_major_});
    if (is_other_major && (has_one_name || component.is_one_per_process)) {
      throw WrongMajorError(wrong_major_message(wanted_by, loaded, cuda_major_));
    }
  }
}

Strings Search::companions_of(const FoundFile& library) {
  Strings companions;
  const int major = library.cuda.known() ? library.cuda.major_number() : *table.cuda_majors.begin();
  for (const CompanionRow& companion : library.component->companions) {
    if (companion.cuda_major != major) {
      continue;
    }
    const NamePattern name = pattern_of(companion.name);
    const Strings files = files_beside(library.path, name);
    // A library that is loaded already works, whatever we think of its surroundings.
    if (!library.is_already_loaded()) {
      if (files.empty() && !companion.optional) {
        throw NotFoundError(missing_companion_message(library, name));
      }
      if (const ComponentRow* own_component = name.is_exact() ? library_named(name.start()) : nullptr) {
        refuse_loaded_rival(*own_component, *library.component);
      }
    }
    add_all_unique(companions, files);
  }
  return companions;
}

void Search::add_steps(std::vector<LoadStep>& steps, const FoundFile& library,
                       std::vector<const ComponentRow*>& visited) {
  const ComponentRow& component = *library.component;
  visited.push_back(&component);
  if (refuses_older_ && library.is_too_old()) {
    throw NotFoundError(loaded_too_old_message(library));
  }
  if (!library.is_already_loaded()) {
    refuse_loaded_rival(component, component);
  }
  const Strings companions = companions_of(library);
  std::vector<DependencyRow> dependencies;
  for (const std::string& name : library.binary.needed) {
    if (const ComponentRow* needed = library_named(name)) {
      dependencies.push_back({needed->name, false});
    }
  }
  // Of those that the library opens by itself, it says so if it misses one.
  for (const DependencyRow& dependency : component.dependencies) {
    dependencies.push_back({dependency.name, true});
  }
  for (const DependencyRow& dependency : dependencies) {
    const ComponentRow& needed = *find_row(dependency.name.c_str());
    if (component.kind == ComponentKind::driver || needed.file_kind != FileKind::library || has(visited, &needed)) {
      continue;
    }
    unused_.clear();
    if (const std::optional<FoundFile> file = find(needed, &library)) {
      add_steps(steps, *file, visited);
    } else if (!dependency.optional && !library.is_already_loaded()) {
      throw_not_found(needed, &library);
    }
  }
  steps.push_back({library, companions});
}

std::vector<LoadStep> Search::plan_loading(const ComponentRow& component) {
  const std::optional<FoundFile> library = find(component);
  if (!library) {
    refuse_loaded_rival(component, component);
    throw_not_found(component, nullptr);
  }
  std::vector<LoadStep> steps;
  std::vector<const ComponentRow*> visited;
  add_steps(steps, *library, visited);
  return steps;
}

void Search::throw_not_found(const ComponentRow& missing, const FoundFile* user) {
  Absence absence{&missing, user, places_.root_variable(missing), unused_};
  absence.root = machine_.variable(absence.root_variable);
  absence.cuda = cuda_major_ == 0 ? Version() : Version{cuda_major_};
  for (const Location& location : places_.environment()) {
    const Version release = release_of_install(machine_, location, cuda_major_);
    if (!absence.cuda.has_minor() && release.known() && release.agrees_with(absence.cuda)) {
      absence.cuda = release;
      absence.is_for_conda = location.kind == Location::Kind::conda;
    }
  }
  // Whatever the environment has, the fix must bring a file that is new enough.
  const Version built = Version::parse(table.built_release.c_str());
  if (!missing.package().version_of_headers.empty() && absence.cuda.has_same_major_as(built) && absence.cuda < built) {
    absence.cuda = built;
  }
  throw NotFoundError(not_found_message(absence));
}

Version Search::other_release_of_python() const {
  for (const Location& location : places_.python().empty() ? Locations() : places_.environment()) {
    for (const WheelRow& wheel : find_row("cudart")->package().wheels) {
      const Version release = release_of_install(machine_, location, wheel.cuda_major);
      if (location.kind == Location::Kind::wheels && !release.agrees_with({cuda_major_})) {
        return release;
      }
    }
  }
  return {};
}

// Headers come from their user's own install, or from another install of the same release.
void Search::add_headers(FoundHeaders& found, const ComponentRow& header_set, const FoundFile* user, bool optional) {
  const int major = user != nullptr && user->cuda.known() ? user->cuda.major_number() : cuda_major_;
  std::optional<FoundFile> header;
  if (user != nullptr) {
    for (const Location& location : Places::headers_of_bundle(user->path)) {
      header = header ? header : find_in(location, header_set, FileKind::header, major);
    }
    header = header ? header : find_in(user->install, header_set, FileKind::header, major);
  }
  for (const Location& location : header ? Locations() : places_.for_component(header_set)) {
    header = find_in(location, header_set, FileKind::header, major);
    if (header && (user == nullptr || header->cuda.agrees_with(user->cuda))) {
      break;
    }
    header.reset();
  }
  if (!header) {
    found.is_complete = found.is_complete && optional;
    return;
  }
  add_unique(found.directories, without_tail(header->path, header_set.header.c_str()));
  if (user != nullptr) {
    header->cuda.refine(user->cuda);
  }
  for (const DependencyRow& included : header_set.included_headers) {
    add_headers(found, *find_row(included.name.c_str()), &*header, optional || included.optional);
  }
}

FoundHeaders Search::find_headers(const ComponentRow& component) {
  // A component that is only headers may belong to a library. The driver's headers belong to the toolkit.
  const ComponentRow* leading = &component;
  if (component.kind == ComponentKind::headers || component.kind == ComponentKind::driver) {
    const bool has_library = component.kind == ComponentKind::headers && component.dependencies.count > 0;
    leading = has_library ? find_row(component.dependencies.begin()->name.c_str()) : nullptr;
  }
  std::optional<FoundFile> library = leading != nullptr ? find(*leading) : std::nullopt;
  // The runtime's headers are compiled with whichever library the process has loaded that includes them.
  for (const ComponentRow* witness : {find_row("cudart"), find_row("nvrtc"), find_row("cupti")}) {
    if ((!library || !library->is_already_loaded()) && includes_headers_of(*witness, component.package())) {
      const FoundFiles loaded = loaded_copies(*witness);
      library = loaded.empty() || !loaded.front().cuda.agrees_with({cuda_major_}) ? library : loaded.front();
    }
  }
  FoundHeaders found;
  add_headers(found, component, library ? &*library : nullptr, /*optional=*/false);
  return found;
}

} // namespace cuda_pathfinder::run_time
