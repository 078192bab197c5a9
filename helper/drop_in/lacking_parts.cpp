#include "drop_in/lacking_parts.hpp"

#include "installs/availability.hpp"
#include "select/toolkit_additions.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::string_view static_suffix = "_static";

/// As in "a, b and c".
std::string in_prose(Strings items) {
  const std::string last = items.back();
  items.pop_back();
  return items.empty() ? last : join(items, ", ") + " and " + last;
}

/// The project's own search finds a product that is installed with the system.
bool is_on_the_system(const Component& component, const Machine& machine) {
  return !component.package->in_toolkit() &&
         has_any(Strings{"/usr/include", "/usr/include/" + machine.target.multiarch()},
                 [&](const std::string& each) { return is_file(under(machine.sysroot + each, component.header)); });
}

std::string way_to_fetch_parts(const Request& request, Strings names) {
  const Strings& was_tried = request.fetch.mentioned;
  const FetchSettings& fetch = request.fetch;
  if (fetch.is_on && is_file(fetch.lock_file)) {
    return "cuda-pathfinder lock " + join(names, " ") + " --lock-file " + shell_quote(fetch.lock_file);
  }
  if (fetch.is_on &&
      std::all_of(names.begin(), names.end(), [&](const std::string& name) { return has(was_tried, name); })) {
    return "mend what kept it from being fetched, which the build's first warnings name.";
  }
  add_all_unique(names, fetch.more_names);
  if (request.for_cmake) {
    return std::string("configure with ") + (fetch.is_on ? "" : "-DCudaPathfinder_FETCH=ON ") +
           "-DCudaPathfinder_FETCH_ALSO=" + join(names, ",");
  }
  return std::string("give cuda-pathfinder run ") + (fetch.is_on ? "" : "--fetch ") + "--fetch-also " +
         join(names, ",");
}

/// The static libraries among `names` that neither the install nor any wheel has.
Strings lacking_static_libraries(const Strings& names, const Artifact& runtime, const Platform& target) {
  Strings files;
  for (const std::string& name : runtime.install->kind().is_site_packages ? names : Strings()) {
    const Component* component = find_component(name);
    const bool is_in_wheel =
        component != nullptr && is_in_a_wheel({component, FileKind::static_library, runtime.cuda}, target);
    if (ends_with(name, static_suffix) && !is_in_wheel) {
      files.push_back("lib" + std::string(component != nullptr ? component->file_stem : name) + ".a");
    }
  }
  return files;
}

} // namespace

void ask_for_needs(Request& request, const Strings& names) {
  const bool may_fetch =
      !request.fetch.is_on || request.fetch.may_add_to_lock_file || !is_file(request.fetch.lock_file);
  request.fetch.mentioned = names;
  for (const std::string& name : names) {
    const Component* component = find_component(name);
    if (component != nullptr && !is_named_elsewhere(*component->package, request)) {
      request.components.push_back(
          RequestedComponent::named(*component, false, may_fetch ? Fetching::if_possible : Fetching::never));
    }
  }
}

Failure lacking_runtime(const FindRun& run, Strings names) {
  Failure failure = *run.resolution.entry_of("cudart")->failure;
  names.emplace_back("nvcc");
  for (const std::string& name : failure.missing.empty() ? Strings() : names) {
    const ResolvedComponent* resolved = run.resolution.entry_of(name);
    if (resolved != nullptr && !resolved->found() && !resolved->failure->missing.empty() &&
        is_in_a_wheel(resolved->failure->missing.front(), run.machine.target)) {
      append(failure.missing, resolved->failure->missing);
    }
  }
  return failure;
}

std::optional<Failure> lacking_parts(FindRun& run, const Strings& names, const std::string& start) {
  const Artifact* runtime = run.resolution.file_of("cudart");
  if (runtime == nullptr) {
    return std::nullopt;
  }
  const Platform& target = run.machine.target;
  Failure failure{"lacks_parts", {}};
  Strings titles;
  Strings lacking;
  for (const std::string& name : names) {
    const ResolvedComponent* resolved = run.resolution.entry_of(name);
    if (resolved == nullptr || resolved->found() || !resolved->failure->is({"not_found", "missing_header"}) ||
        resolved->failure->missing.empty() || !is_in_a_wheel(resolved->failure->missing.front(), target) ||
        is_on_the_system(resolved->component(), run.machine)) {
      continue;
    }
    add_unique(titles, std::string(resolved->component().package->title));
    lacking.push_back(name);
    append(failure.missing, resolved->failure->missing);
  }
  Install& install = *runtime->install;
  if (!lacking.empty()) {
    failure.sentences = {start + " " + in_prose(titles) + ", which the CUDA in " + install.root() + " lacks."};
    failure.advice = {way_to_fetch_parts(run.request, lacking)};
    failure.install = &install;
    // Neither a toolkit nor our cache has a command that adds a package.
    if (!install.remedy(failure.missing).exists()) {
      failure.missing.clear();
    }
  }
  if (const Strings files = lacking_static_libraries(names, *runtime, target); !files.empty()) {
    failure.sentences.push_back(start + " " + in_prose(files) +
                                ", which no wheel has. If the build stops at that, have it link the shared library.");
  }
  return failure.sentences.empty() ? std::nullopt : std::optional(failure);
}

} // namespace cuda_pathfinder::core
