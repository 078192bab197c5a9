#include "guard/plan.hpp"

#include "catalog/cuda_majors.hpp"
#include "catalog/file_names.hpp"
#include "installs/wheel_names.hpp"
#include "select/library_needs.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The wheels that may have a library of this SONAME, the build's own first.
Strings wheels_for_guard(const Artifact& library, int own_major, bool of_every_major) {
  const Package& package = *library.component->package;
  std::vector<int> majors{own_major};
  for (const CudaMajor& major : of_every_major ? cuda_majors() : std::vector<CudaMajor>()) {
    add_unique(majors, major.number);
  }
  Strings fields;
  for (const int major : majors) {
    const std::string directory = wheel_library_directory(package, major);
    if (const std::string wheel = wheel_name(package, major); !wheel.empty() && !directory.empty()) {
      append(fields, {std::to_string(major) + ".0", directory, replace_all(wheel, "-", "_")});
    }
  }
  return fields;
}

GuardedLibrary guard_row(Inventory& inventory, const Artifact& library, const GuardRequest& request) {
  const Component& component = *library.component;
  const Package& package = *component.package;
  const int major = inventory.request.earlier.cuda.major_number();
  GuardedLibrary row{library.soname()};
  row.is_numbered_like_cuda = package.versioning == Versioning::cuda_release;
  row.has_soname_of_any_major = package.versioning != Versioning::independent &&
                                !major_in_file_name(component, row.soname).known() &&
                                library.cuda.has_same_major_as({major});
  row.is_expected_in_wheel = request.is_in_wheel && library.install->kind().is_site_packages;
  row.fingerprint = guard_fingerprint(library.file);
  row.version = library.reported_version().release();
  row.oldest = row.version;
  row.package = package.conda.runtime.empty() ? package.name : package.conda.runtime;
  row.path = request.names_paths ? path_on_target(inventory.machine, library.file) : "";
  row.needs = texts_of(with_needed_libraries(inventory, library), [](const Artifact* each) { return each->soname(); });
  for (const CudaMajor& other : cuda_majors()) {
    const std::optional<NamePattern> name = expected_file_name(component, Platform{}, {other.number});
    if (component.is_one_per_process && other.number != major && name && name->is_exact()) {
      row.rivals.push_back(name->start());
    }
  }
  row.wheels = wheels_for_guard(library, major, row.has_soname_of_any_major);
  if (const VersionHeader& header = package.version_header; !row.is_numbered_like_cuda && header.macros.size() > 1) {
    row.header = {std::string(header.file), std::string(header.macros[0]), std::string(header.macros[1])};
  }
  row.requirement = requirement_for_library(library, major, /*is_linked=*/true);
  for (const std::string& file : companions_beside(inventory, library)) {
    const Component* own = library_with_file_name(name_of(file), Platform{});
    row.companions.push_back(own != nullptr && own->soname_scheme == SonameScheme::cuda_release
                                 ? GuardedCompanion{soname_prefix(*own), /*is_named_after_release=*/true}
                                 : GuardedCompanion{name_of(file), false, guard_fingerprint(file)});
  }
  return row;
}

bool has_file_of(const Artifacts& files, const Package* package) {
  return has_any(files, [&](const Artifact* file) { return file->component->package == package; });
}

Artifacts libraries_to_guard(Inventory& inventory, const GuardRequest& request,
                             const std::vector<OpenedByName>& by_name) {
  Artifacts used = request.linked;
  for (const Artifact* header : request.headers) {
    const bool has_own_copy = has_any(request.linked, [&](const Artifact* linked) {
      return linked->file_kind == FileKind::static_library && declares(*header->component, *linked->component);
    });
    for (const Component& library : catalog()) {
      const bool is_opened = !has_own_copy && declares(*header->component, library);
      if (const Artifact* opened = is_opened ? library_for(inventory, library, *header) : nullptr) {
        used.push_back(opened);
      }
    }
  }
  for (const OpenedByName& each : by_name) {
    used.push_back(&inventory.examine(*each.component, FileKind::library, each.file));
  }
  Artifacts all =
      all_where(used, [&](const Artifact* each) { return !with_needed_libraries(inventory, *each).empty(); });
  for (const Artifact* library : used) {
    append(all, with_needed_libraries(inventory, *library));
  }
  Strings companions;
  for (const Artifact* library : all) {
    append(companions, texts_of(companions_beside(inventory, *library), name_of));
  }
  Artifacts libraries;
  for (const Artifact* library : all) {
    // A library of no known version may be the project's own. A companion is judged with the library that opens it.
    const bool is_called =
        has_any(request.headers, [&](const Artifact* each) { return declares(*each->component, *library->component); });
    if (library->reported_version().has_minor() && (is_called || !has(companions, library->soname())) &&
        !has_any(libraries, [&](const Artifact* other) { return other->soname() == library->soname(); })) {
      libraries.push_back(library);
    }
  }
  std::stable_sort(libraries.begin(), libraries.end(), [](const Artifact* left, const Artifact* right) {
    return std::pair(left->component->package->name, left->component->position) <
           std::pair(right->component->package->name, right->component->position);
  });
  return libraries;
}

} // namespace

bool declares(const Component& header_set, const Component& library) {
  return header_set.package == library.package && header_set.header == library.header;
}

GuardTable plan_guard(Inventory& inventory, const GuardRequest& request) {
  GuardTable table{request.only_warns, request.is_in_wheel, inventory.request.earlier.cuda, {}, {}};
  const Artifacts libraries = libraries_to_guard(inventory, request, request.opened);
  const Artifacts built_against = request.opened.empty() ? libraries : libraries_to_guard(inventory, request, {});
  for (const Artifact* library : libraries) {
    GuardedLibrary& row = table.libraries.emplace_back(guard_row(inventory, *library, request));
    if (!has(built_against, library)) {
      row.oldest = {};
      row.allows_other_majors = !has_any(request.opened, [&](const OpenedByName& each) {
        return each.component == library->component && each.is_named_in_full;
      });
    }
    table.at_start.push_back(library->soname());
  }
  // What only another package's library calls need not be as new as the linked file. NVIDIA's own rules hold for it.
  for (std::size_t index = 0; index < libraries.size(); ++index) {
    GuardedLibrary& row = table.libraries[index];
    const auto needs_it = [&](const GuardedLibrary& other) {
      return other.package != row.package && has(other.needs, row.soname);
    };
    if (!has_file_of(request.headers, libraries[index]->component->package) && has_any(table.libraries, needs_it)) {
      row.oldest = {};
    }
  }
  return table;
}

std::string guard_fingerprint(const std::string& file) {
  // The headers of the segments and the build ID are here. digest() writes the lowest digit first.
  std::string hash = digest(read_start(file, 2048));
  std::reverse(hash.begin(), hash.end());
  return hash;
}

} // namespace cuda_pathfinder::core
