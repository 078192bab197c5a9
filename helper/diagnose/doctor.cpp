#include "diagnose/doctor.hpp"

#include "diagnose/driver_state.hpp"
#include "messages/note_message.hpp"
#include "messages/terms.hpp"
#include "select/driver_rule.hpp"
#include "select/probes.hpp"

namespace cuda_pathfinder::core {
namespace {

/// Adds the install of each shared library that a place has.
void summarise_place(Inventory& inventory, const Place& place, std::vector<InstallSummary>& summaries) {
  for (const Component& component : catalog()) {
    if (component.kind != ComponentKind::library) {
      continue;
    }
    for (const Artifact* library : inventory.candidates(component, FileKind::library, place)) {
      InstallSummary* summary =
          first_where(summaries, [&](const InstallSummary& each) { return each.install == library->install; });
      if (summary == nullptr) {
        summary = &summaries.emplace_back(InstallSummary{library->install, {}, {}});
      }
      add_unique(summary->sources, place.source);
      if (library->cuda.has_minor()) {
        add_unique(summary->releases, library->cuda.text());
      }
    }
  }
}

std::vector<InstallSummary> summarise_installs(Inventory& inventory) {
  SearchOrder& search_order = inventory.search_order;
  std::vector<InstallSummary> summaries;
  for (const Source& source : default_search_order()) {
    // Only a component's own root differs from one component to the next.
    std::vector<const Component*> components{&catalog().front()};
    if (source == SourceKind::component_root) {
      components = search_order.components_with_root();
    }
    for (const Component* component : components) {
      for (const Place& place : search_order.places(source, *component)) {
        summarise_place(inventory, place, summaries);
      }
    }
  }

  // The user may expect this to be used, though the search order does not reach it if CUDA_PATH is set too.
  for (const Place& place :
       search_order.places_at(SourceKind::not_searched, inventory.machine.path_variable("CUDA_HOME"))) {
    if (!has_any(summaries, [&](const InstallSummary& summary) { return summary.install == place.install; })) {
      summarise_place(inventory, place, summaries);
    }
  }
  return summaries;
}

void note_other_copies_in_system(Inventory& inventory, const Resolution& resolution) {
  for (const ResolvedComponent& resolved : resolution.components) {
    const Artifact* library = resolved.leading_file;
    if (!resolved.found() || !resolved.requested.required || resolved.component().kind != ComponentKind::library ||
        library == nullptr) {
      continue;
    }
    const LibraryMatch match = inventory.dynamic_linker.find(library->soname());
    if (match && !same_file(match.file, library->file)) {
      inventory.notes.mention("A program that is not linked through CudaPathfinder would load " +
                              describe_match(match) + ".");
    }
  }
}

} // namespace

std::vector<RequestedComponent> components_for_doctor() {
  std::vector<RequestedComponent> components;
  for (const Component& component : catalog()) {
    const bool required = is_one_of(component.name, {"cudart", "cupti", "nvrtc", "profiler"});
    components.push_back(RequestedComponent::named(component, required, required ? Fetching::always : Fetching::never));
  }
  return components;
}

std::vector<NamedFailure> Diagnosis::conflicts() const {
  std::vector<NamedFailure> failures = resolution.required_failures();
  // Nobody asked for these, but an install that breaks a rule between its own packages is at fault all the same.
  for (const NamedFailure& named : resolution.optional_failures()) {
    const Failure& failure = *named.failure;
    if (!failure.is({"consumer_too_old", "compiler_and_headers_differ"}) ||
        failure.user->install != failure.unsuitable->install) {
      continue;
    }
    // nvcc's failure speaks for the other tools of its package, and its fix keeps all the parts in step.
    const Component& consumer = *failure.unsuitable->component;
    if (consumer.kind != ComponentKind::tool || !consumer.tool_needs.empty()) {
      failures.push_back(named);
    }
  }
  if (kernel && kernel->failure) {
    failures.push_back({"nvcc", &*kernel->failure});
  }
  if (old_driver) {
    failures.insert(failures.begin(), {"driver", &*old_driver});
  }
  return failures;
}

Diagnosis diagnose(Inventory& inventory, const Resolution& resolution) {
  Diagnosis diagnosis{resolution, summarise_installs(inventory)};
  const Artifacts& drivers =
      inventory.candidates(component_named("cuda"), FileKind::library, {SourceKind::system_search});
  if (drivers.empty()) {
    inventory.notes.mention(note::no_driver_installed());
  } else {
    note_if_driver_is_shadowed(inventory, *drivers.front());
    if (!drivers.front()->is_stub && !states_version(drivers.front())) {
      inventory.notes.mention("The name of " + drivers.front()->file +
                              " gives no version, so the driver was not compared with the toolkit. " +
                              "nvidia-smi shows the newest CUDA that it can run.");
    }
  }
  diagnosis.old_driver = check_driver_version(driver_of_machine(inventory), resolution.cuda_in_use());
  const Driver driver = examine_driver(inventory, driver_of_machine(inventory));
  for (const char* name : {"nvcc", "nvrtc"}) {
    const Artifact* compiler = resolution.file_of(name);
    if (const std::string note = compiler != nullptr ? note_about_ptx(*compiler, driver) : ""; !note.empty()) {
      inventory.notes.warn(note);
    }
  }
  if (resolution.entry_of("nvcc") != nullptr) {
    diagnosis.kernel = try_kernel(inventory.machine, inventory.request, inventory.notes);
  }
  note_other_copies_in_system(inventory, diagnosis.resolution);
  if (inventory.dynamic_linker.cache().damaged()) {
    inventory.notes.warn("The dynamic linker's cache, /etc/ld.so.cache, is damaged. Run ldconfig as root.");
  }
  return diagnosis;
}

} // namespace cuda_pathfinder::core
