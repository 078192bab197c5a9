#include "fetch/wanted_wheels.hpp"

#include "catalog/cuda_majors.hpp"
#include "fetch/conda_packages.hpp"
#include "installs/availability.hpp"
#include "installs/wheel_names.hpp"
#include "select/not_found.hpp"

namespace cuda_pathfinder::core {
namespace {

bool all_can_be_had(const std::vector<MissingPackage>& packages, const Machine& machine) {
  return std::all_of(packages.begin(), packages.end(), [&](const MissingPackage& each) {
    return is_in_a_wheel(each, each.file_kind == FileKind::tool ? machine.host : machine.target) ||
           comes_with_conda_nvcc(each, machine);
  });
}

class WantedWheelCollector {
public:
  WantedWheelCollector(Inventory& inventory, const Resolution& resolution, const FetchedSoFar& fetched)
      : inventory_(inventory), resolution_(resolution), machine_(inventory.machine), release_(fetched.release),
        has_fetched_runtime_(fetched.has_runtime) {
    for (const Artifact* file : chosen_toolkit_files(resolution)) {
      if (!release_.known() && !is_from_machine(*file)) {
        release_ = file->cuda;
      }
    }
  }

  std::vector<WantedWheel> run() {
    for (const ResolvedComponent& resolved : resolution_.components) {
      if (resolved.requested.fetching == Fetching::never) {
        continue;
      }
      if (resolved.failure && can_be_fetched(inventory_, resolution_, *resolved.failure)) {
        add_with_needs(resolved.failure->missing, resolved.requested.fetching, resolved.failure->user);
      }
      replace_files_of_machine(resolved);
    }
    for (const Artifact* file : chosen_files(resolution_)) {
      if (file->source == SourceKind::fetched && file->file_kind == FileKind::library) {
        add_opened_libraries(*file->component, release_.known() ? release_ : file->cuda);
      }
    }
    // A project that knows nothing of us takes it for granted that a toolkit has CCCL.
    if (const ResolvedComponent* runtime = resolution_.entry_of("cudart");
        inventory_.request.one_install && runtime != nullptr && runtime->leading_file != nullptr) {
      add_optional_headers(runtime->component(), runtime->leading_file->cuda);
    }
    const auto rank = [](const WantedWheel& wheel) {
      const Package& package = *wheel.package.component->package;
      return std::tuple(wheel.is_from_conda, wheel.fetching != Fetching::always, package.name != "cudart",
                        package.versioning != Versioning::cuda_release);
    };
    std::stable_sort(wanted_.begin(), wanted_.end(),
                     [&](const WantedWheel& left, const WantedWheel& right) { return rank(left) < rank(right); });
    return wanted_;
  }

private:
  /// The machine's toolkit may fill a gap in an environment only if it is of the same release. It fills none in a
  /// CUDA that is fetched as a whole, which must be the same on every machine.
  void replace_files_of_machine(const ResolvedComponent& resolved) {
    if (inventory_.request.one_install || !release_.has_minor()) {
      return;
    }
    for (const Artifact* file : resolved.files()) {
      const Component& component = *file->component;
      if (!is_from_machine(*file) || !component.package->in_toolkit() ||
          is_supplied({&component, file->file_kind, release_}) || component.kind == ComponentKind::driver ||
          file->is_stub || inventory_.request.earlier.file_of(component.name) != nullptr) {
        continue;
      }
      const std::vector<MissingPackage> packages =
          with_missing_dependencies(inventory_, nullptr, {&component, file->file_kind, release_});
      if (all_can_be_had(packages, machine_)) {
        add_with_needs(packages, resolved.requested.fetching, nullptr);
      }
    }
  }

  /// A whole toolkit takes nothing from a second install on the machine.
  [[nodiscard]] bool is_open_to(const Install& install) const {
    const Artifact* deciding = resolution_.cuda_choice.deciding_file;
    return !inventory_.request.one_install || deciding == nullptr || deciding->install == &install;
  }

  /// Whether the search has a file of that release. If it does not suit after all, the next search will say so.
  bool is_supplied(const MissingPackage& package) {
    if (!package.cuda.has_minor()) {
      return false;
    }
    const Component& component = *package.component;
    for (const Source& source : inventory_.search_order.route(component).sources) {
      for (const Place& place : inventory_.search_order.places(source, component)) {
        for (const Artifact* file : inventory_.candidates(component, package.file_kind, place)) {
          const bool may_be_used = !is_from_machine(*file) ||
                                   (file->cuda.has_minor() && !has_fetched_runtime_ && is_open_to(*file->install));
          if (may_be_used && file->cuda.agrees_with(package.cuda) && !file->is_stub && !file->defect) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /// The first package is the one that is missing. `library` is set if that is a header which the library needs.
  void add_with_needs(const std::vector<MissingPackage>& packages, Fetching fetching, const Artifact* library) {
    for (const MissingPackage& package : packages) {
      const bool is_part_of_tool =
          packages.front().file_kind == FileKind::tool && package.file_kind == FileKind::bitcode;
      if (is_part_of_tool || (&package != &packages.front() && is_supplied(package))) {
        continue;
      }
      if (comes_with_conda_nvcc(package, machine_)) {
        // A project under the drop-in may have no CUDA sources, and must then do without a conda channel.
        const bool is_guess = inventory_.request.one_install && package.file_kind == FileKind::tool;
        add({package, machine_.host, is_guess ? Fetching::if_possible : fetching, {}, /*is_from_conda=*/true});
        continue;
      }
      const bool has_own_numbers = package.component->package->versioning != Versioning::cuda_release;
      const bool is_of_library = library != nullptr && library->component->package == package.component->package;
      add({package, package.file_kind == FileKind::tool ? machine_.host : machine_.target, fetching,
           is_of_library && has_own_numbers ? library->version.release() : Version()});
      if (package.file_kind == FileKind::tool) {
        add_parts_of_tool(package, fetching);
      } else if (package.file_kind != FileKind::header) {
        add_optional_headers(*package.component, package.cuda);
        add_opened_libraries(*package.component, package.cuda);
      }
    }
  }

  /// A library that does without another if it is absent would still open the machine's, of whatever release.
  void add_opened_libraries(const Component& library, const Version& cuda) {
    for (const Dependency& dependency : library.dependencies) {
      const MissingPackage opened{&dependency.component(), FileKind::library, cuda};
      if (dependency.optional && dependency.component().is_shared_library() &&
          opened.component->package->in_toolkit() && is_in_a_wheel(opened, machine_.target) && !is_supplied(opened) &&
          !is_chosen_on_purpose(*opened.component)) {
        add({opened, machine_.target, Fetching::if_possible});
      }
    }
  }

  /// Whether the search has a file of the component that is not merely the machine's.
  [[nodiscard]] bool is_chosen_on_purpose(const Component& component) const {
    return has_any(chosen_files(resolution_), [&](const Artifact* file) {
      return file->component == &component && file->file_kind == FileKind::library && !is_from_machine(*file);
    });
  }

  /// A tool runs the parts that lie beside it, so a copy elsewhere is of no use.
  void add_parts_of_tool(const MissingPackage& tool, Fetching fetching) {
    for (const std::string_view name : tool.component->tool_needs) {
      const Component& part = component_named(name);
      if (part.header.empty()) {
        add({{&part, part.file_kind(), tool.cuda}, machine_.host, fetching});
      } else {
        add_optional_headers(part, tool.cuda);
      }
    }
  }

  /// The header sets that only some programs need, such as CCCL for cuda_fp16.h, or the runtime's for NVRTC.
  void add_optional_headers(const Component& component, const Version& cuda, bool is_optional = false) {
    for (const Dependency& included : component.included_headers) {
      const MissingPackage header{&included.component(), FileKind::header, cuda};
      const bool may_be_absent = is_optional || included.optional;
      if (may_be_absent && is_in_a_wheel(header, machine_.target) && !is_supplied(header)) {
        add({header, machine_.target, Fetching::if_possible});
      }
      add_optional_headers(included.component(), cuda, may_be_absent);
    }
  }

  void add(WantedWheel wheel) {
    wheel.package.cuda.refine({newest_known_major()});
    for (WantedWheel& listed : wanted_) {
      if (wheel_name(listed.package) == wheel_name(wheel.package) && listed.platform == wheel.platform &&
          listed.is_from_conda == wheel.is_from_conda) {
        listed.fetching = std::max(listed.fetching, wheel.fetching);
        listed.package.cuda.refine(wheel.package.cuda);
        return;
      }
    }
    wanted_.push_back(wheel);
  }

  Inventory& inventory_;
  const Resolution& resolution_;
  const Machine& machine_;
  Version release_; ///< that of the fetched wheels, or of the user's own environment; unknown if neither has one
  bool has_fetched_runtime_;
  std::vector<WantedWheel> wanted_;
};

} // namespace

bool is_from_machine(const Artifact& file) {
  const SourceKind kind = file.source.kind;
  return kind == SourceKind::system_search || kind == SourceKind::cuda_path || kind == SourceKind::system_toolkit ||
         kind == SourceKind::default_root;
}

bool can_be_fetched(Inventory& inventory, const Resolution& resolution, const Failure& failure) {
  if (failure.missing.empty() || !failure.is({"not_found", "missing_header"})) {
    return false;
  }
  // A root that has no CUDA of the right release is a mistake, which a download would only hide.
  const Route& route = inventory.search_order.route(*failure.missing.front().component);
  const bool is_wrong_root =
      route.ends_at_root() && !resolution.cuda_choice.cuda.known() && !release_in(inventory, failure.install).known();
  return !route.has_own_root && !is_wrong_root && all_can_be_had(failure.missing, inventory.machine);
}

std::vector<WantedWheel> wanted_wheels(Inventory& inventory, const Resolution& resolution,
                                       const FetchedSoFar& fetched) {
  return WantedWheelCollector(inventory, resolution, fetched).run();
}

Artifacts chosen_files(const Resolution& resolution) {
  Artifacts chosen;
  for (const ResolvedComponent& resolved : resolution.components) {
    append(chosen, all_where(resolved.files(), [](const Artifact* file) { return !file->is_stub; }));
  }
  return chosen;
}

Artifacts chosen_toolkit_files(const Resolution& resolution) {
  return all_where(chosen_files(resolution), [](const Artifact* file) {
    return file->cuda.has_minor() && file->component->package->in_toolkit();
  });
}

} // namespace cuda_pathfinder::core
