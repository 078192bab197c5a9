#include "build_check/link_check.hpp"

#include "build_check/build_failures.hpp"
#include "build_check/header_check.hpp"
#include "catalog/file_names.hpp"
#include "find/driver_files.hpp"
#include "installs/availability.hpp"
#include "installs/wheel_names.hpp"
#include "pin/inspection.hpp"
#include "pin/loading_failures.hpp"
#include "select/version_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

bool belongs_to_a_cuda_release(const Component& component) {
  return component.kind != ComponentKind::driver && component.package->versioning != Versioning::independent;
}

class LinkChecker {
public:
  LinkChecker(Inventory& inventory, const std::string& output, const BuildRecord& record)
      : inventory_(inventory), output_(output), record_(record), binary_(inventory.dynamic_linker.binary(output)),
        linked_components_(record.linked_components) {}

  LinkFindings run(const Strings& libraries) {
    const bool loading_counts = record_.is_pinned && binary_.format == Binary::Format::elf && !binary_.defect;
    for (const std::string& file : libraries) {
      const Component& component = *linked_component_of(file, target_);
      if (!loading_counts || component.kind == ComponentKind::static_library) {
        judge_library(examine(component, file), /*is_called_directly=*/true);
      }
    }
    if (loading_counts) {
      judge_loading();
      look_for_stubs();
    }
    return findings_;
  }

private:
  const Artifact& examine(const Component& component, const std::string& file) {
    return inventory_.examine(component, component.file_kind(), file);
  }

  /// Two majors are never allowed, but CudaPathfinder_ALLOW_MISMATCH allows two minors.
  void add_mismatch(std::vector<Failure>& list, const Failure& failure, const Artifact& left, const Artifact& right) {
    if (!left.cuda.has_same_major_as(right.cuda) || unless_mismatch_is_allowed(inventory_, failure)) {
      list.push_back(failure);
    }
  }

  [[nodiscard]] bool is_linked(const UsedFile& selected) const { return has(linked_components_, selected.user); }

  /// The selected file that should answer a request for `name`; empty if the target links no such file of ours.
  std::string selected_file_named(const std::string& name) {
    for (const UsedFile& selected : selection_.used_libraries) {
      if (is_linked(selected) &&
          (name_of(selected.path) == name_of(name) || inventory_.dynamic_linker.binary(selected.path).soname == name)) {
        return selected.path;
      }
    }
    return {};
  }

  void judge_loading() {
    const Inspection inspection = predict_loading(inventory_, output_);
    // Our directories in the run path may answer the project's own link too. That file then needs its companions.
    for (const Inspection::Library& library : inspection.libraries) {
      if (library.artifact != nullptr && !library.opened_later && is_selected_library(*library.artifact)) {
        add_unique(linked_components_, std::string(library.artifact->component->name));
      }
    }
    for (const Inspection::Library& library : inspection.libraries) {
      const bool is_needed_directly = has(binary_.needed, library.name);
      if (const std::string selected = selected_file_named(library.name); !selected.empty()) {
        if (!judge_pinning(library, selected, is_needed_directly)) {
          continue;
        }
      }
      // What a library may open later is judged below, since it often never does.
      if (library.artifact != nullptr && !library.artifact->is_stub && !library.opened_later) {
        judge_library(*library.artifact, is_needed_directly);
      }
    }
    // The rest of what `check` finds either repeats the above, or may be mended by the user's LD_LIBRARY_PATH.
    if (!findings_.failures.empty()) {
      return;
    }
    for (const Failure& failure : inspection.failures) {
      const bool is_mismatch = failure.is(
          {"dependency_too_old", "library_of_other_version", "consumer_too_old", "companion_of_other_version"});
      if (failure.is({"opens_foreign_companion", "loads_damaged_file"}) ||
          (is_mismatch && unless_mismatch_is_allowed(inventory_, failure))) {
        findings_.failures.push_back(failure);
      }
    }
  }

  /// Returns false if it has reported the library.
  bool judge_pinning(const Inspection::Library& library, const std::string& selected, bool is_needed_directly) {
    if (library.match && same_file(library.match.file, selected)) {
      const bool can_be_overridden =
          library.match.rule != LookupRule::rpath && library.match.rule != LookupRule::path_in_name;
      // With a full path, a shared library would add a second copy to a host that has one.
      if (can_be_overridden && is_needed_directly && !binary_.interpreter.empty()) {
        add_unique(findings_.unpinned_files, selected);
      }
      return true;
    }
    add_unique(findings_.unpinned_files, selected);
    if (!library.match) {
      findings_.failures.push_back(
          failure::library_not_found(library.requester, library.name, library.opened_later, target_));
      return false;
    }
    // A companion is judged by whether it lies beside its library.
    if (library.artifact == nullptr || selection_.file_of(library.artifact->component->name) == nullptr ||
        same_release(*library.artifact, examine(*library.artifact->component, selected))) {
      return true;
    }
    findings_.failures.push_back(failure::loads_unselected_file(library.match, selected, target_));
    return false;
  }

  /// The selected library of a package, if the target links that package through our targets. A build that has none
  /// means the selected toolkit with each library that it calls.
  const UsedFile* linked_file_of(const Package& package, bool is_called_directly) {
    const bool is_meant =
        inventory_.request.is_wrapped && is_called_directly && package.in_toolkit() && !package.is_often_vendored;
    return first_where(selection_.used_libraries, [&](const UsedFile& selected) {
      const Component* component = find_component(selected.component);
      return (is_meant || is_linked(selected)) && component != nullptr && component->package == &package;
    });
  }

  /// A selected file that shows the build's CUDA major, if possible of the same component.
  const Artifact* file_of_build_major(const Component& preferred) {
    const SelectedFile* file = selection_.file_of(preferred.name);
    if (file == nullptr && !selection_.files.empty()) {
      file = &selection_.files.front();
    }
    const Component* component = file != nullptr ? find_component(file->component) : nullptr;
    return component != nullptr ? &examine(*component, file->path) : nullptr;
  }

  void judge_library(const Artifact& library, bool is_called_directly) {
    if (!belongs_to_a_cuda_release(*library.component) || library.defect) {
      return;
    }
    const Artifact* selected = nullptr;
    if (!library.cuda.has_same_major_as(selection_.cuda)) {
      selected = file_of_build_major(*library.component);
    } else if (const UsedFile* linked = linked_file_of(*library.component->package, is_called_directly);
               linked != nullptr && !is_selected_library(library)) {
      const Artifact& same_package = examine(component_named(linked->component), linked->path);
      selected = releases_differ(library, same_package) ? &same_package : nullptr;
    }
    if (selected != nullptr) {
      add_mismatch(findings_.failures, failure::used_with_other_release(library, *selected, has_drop_in_), library,
                   *selected);
    } else if (inventory_.request.fetch.is_locked && is_called_directly && takes_place_of_wheel(library)) {
      findings_.failures.push_back(failure::linked_beside_lock_file(library, inventory_.request.fetch.lock_file));
    } else {
      compare_with_headers(library, is_called_directly);
    }
  }

  /// Whether a part of the toolkit that could have been fetched is from an install of which nothing was selected.
  [[nodiscard]] bool takes_place_of_wheel(const Artifact& library) const {
    const std::string& root = library.install->root();
    const auto is_of_same_install = [&](const SelectedFile& file) { return has(file.install_roots, root); };
    return library.component->package->in_toolkit() && !is_selected_library(library) && !is_fetched_site(root) &&
           !has_any(selection_.files, is_of_same_install) &&
           is_in_a_wheel({library.component, library.file_kind, selection_.cuda}, target_);
  }

  [[nodiscard]] bool is_selected_library(const Artifact& library) const {
    for (const UsedFile& selected : selection_.used_libraries) {
      if (name_of(selected.path) == library.soname() && same_file(selected.path, library.file)) {
        return true;
      }
    }
    const SelectedFile* selected = selection_.file_of(library.component->name);
    return selected != nullptr && same_file(selected->path, library.file);
  }

  void compare_with_headers(const Artifact& library, bool is_called_directly) {
    // A companion is linked so that it gets loaded, and not because the program calls it.
    const bool is_companion = has(selection_.companions, library.file);
    for (const HeaderRead& read : record_.headers) {
      const Component* set = find_component(read.component);
      if (set == nullptr || set->package != library.component->package || !belongs_to_a_cuda_release(*set) ||
          has(reported_headers_, read.main_header)) {
        continue;
      }
      if ((!is_called_directly && !read.is_in_shared_library) || (is_companion && set != library.component)) {
        continue;
      }
      const bool header_is_selected = is_selected_header(selection_, *set, read.main_header);
      if (header_is_selected && is_selected_library(library)) {
        continue;
      }
      const Artifact& header = inventory_.examine(*set, FileKind::header, read.main_header);
      if (releases_differ(header, library)) {
        reported_headers_.push_back(read.main_header);
        add_mismatch(
            read.only_warns ? findings_.warnings : findings_.failures,
            failure::compiled_for_other_library(read.target, header, library, header_is_selected, has_drop_in_), header,
            library);
      }
    }
  }

  // A DT_RPATH also applies when cudart opens the driver. A DT_RUNPATH applies if the file needs the driver itself.
  void look_for_stubs() {

    for (const std::string& directory :
         inventory_.dynamic_linker.expand(binary_.runpath.value_or(binary_.rpath.value_or("")), parent_of(output_))) {
      for (const Component& driver : catalog()) {
        const std::string file = driver.kind == ComponentKind::driver ? possible_stub_in(directory, driver) : "";
        if (!file.empty() && is_stub_file(driver, file) && (!binary_.runpath || has(binary_.needed, name_of(file)))) {
          findings_.failures.push_back(failure::stub_in_run_path(file));
        }
      }
    }
  }

  Inventory& inventory_;
  const Selection& selection_ = inventory_.request.earlier;
  const Platform& target_ = inventory_.machine.target;
  const bool has_drop_in_ = inventory_.request.has_drop_in;
  const std::string& output_;
  const BuildRecord& record_;
  const Binary& binary_;
  Strings linked_components_;
  LinkFindings findings_;
  Strings reported_headers_;
};

} // namespace

const Component* linked_component_of(const std::string& file, const Platform& target) {
  const std::string name = name_of(file);
  for (const Component& component : catalog()) {
    // A link can have thousands of inputs, and nearly all are ruled out here.
    if (!component.is_linked() || !contains(name, component.file_stem)) {
      continue;
    }
    if (const Component* shared = library_with_file_name(name, target)) {
      return shared;
    }
    const auto matches = [&](const NamePattern& pattern) { return pattern.matches(name); };
    if (component.kind == ComponentKind::static_library && has_any(file_names(component, target), matches)) {
      return &component;
    }
  }
  return nullptr;
}

Strings nvidia_libraries_among(const Strings& inputs, const Platform& target) {
  Strings libraries;
  for (const std::string& input : inputs) {
    if (ends_with(input, ".o")) {
      continue;
    }
    // A link may give one of them another name.
    const std::string file = linked_component_of(input, target) == nullptr && is_link(input) ? real_path(input) : input;
    if (linked_component_of(file, target) != nullptr && is_file(file)) {
      add_unique(libraries, file);
    }
  }
  return libraries;
}

Strings selected_components_among(const Strings& libraries, const Selection& selection, const Platform& target) {
  Strings names;
  for (const std::string& library : libraries) {
    const std::string name(linked_component_of(library, target)->name);
    for (const UsedFile& selected : selection.used_libraries) {
      if (selected.user == name && selected.component == name && same_file(selected.path, library)) {
        add_unique(names, name);
      }
    }
  }
  return names;
}

std::vector<HeaderRead> headers_for_users_of(const std::string& library_file, const Binary& library,
                                             const Strings& linked_files, const BuildRecord& record,
                                             const Platform& target) {
  const auto has_library_of = [&](const Strings& files, const HeaderRead& header, ComponentKind kind) {
    const Component* set = find_component(header.component);
    return set != nullptr && has_any(files, [&](const std::string& file) {
             const Component* component = linked_component_of(file, target);
             return component != nullptr && component->kind == kind && component->package == set->package;
           });
  };
  std::vector<HeaderRead> headers;
  for (HeaderRead header : record.headers) {
    const bool needs_library = has_library_of(library.needed, header, ComponentKind::library);
    const bool has_own_copy = has_library_of(linked_files, header, ComponentKind::static_library);
    // A library may call a function without linking its library, and then gets whichever copy the process has.
    const std::string prefix(name_start_of(name_of(header.main_header)));
    if (needs_library || (!has_own_copy && !prefix.empty() && has_symbol_with_prefix(library_file, library, prefix))) {
      header.is_in_shared_library = true;
    }
    if (header.is_in_shared_library || !has_own_copy) {
      headers.push_back(header);
    }
  }
  return headers;
}

LinkFindings check_link(Inventory& inventory, const std::string& output, Strings libraries,
                        const SearchPath& library_directories, const BuildRecord& record) {
  // A compiler wrapper or a linker script may have added a library that the command does not show.
  DynamicLinkerModel& dynamic_linker = inventory.dynamic_linker;
  for (const std::string& name : record.is_pinned ? Strings() : dynamic_linker.binary(output).needed) {
    const auto has_name = [&](const std::string& file) {
      return name_of(file) == name || dynamic_linker.binary(file).soname == name;
    };
    if (!inventory.machine.target.windows() && linked_component_of(name, inventory.machine.target) != nullptr &&
        !has_any(libraries, has_name)) {
      const std::string linked = dynamic_linker.find_in(library_directories, name);
      append(libraries,
             nvidia_libraries_among(
                 {linked.empty() ? dynamic_linker.find(name, requester_of(dynamic_linker, output)).file : linked},
                 inventory.machine.target));
    }
  }
  return LinkChecker(inventory, output, record).run(libraries);
}

} // namespace cuda_pathfinder::core
