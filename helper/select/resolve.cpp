#include "select/resolve.hpp"

#include "catalog/cuda_majors.hpp"
#include "plan/pinning.hpp"
#include "select/include_order.hpp"
#include "select/unused_installs.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The component whose file decides for `component`; null where the header itself does.
const Component* leading_component(const Component& component) {
  if (component.kind != ComponentKind::headers) {
    return &component;
  }
  return component.dependencies.empty() ? nullptr : &component.dependencies.front().component();
}

void add_wanted(std::vector<RequestedComponent>& list, const RequestedComponent& wanted) {
  for (RequestedComponent& known : list) {
    if (known.component == wanted.component && known.headers_only == wanted.headers_only) {
      known.required = known.required || wanted.required;
      add_all_unique(known.spellings, wanted.spellings);
      return;
    }
  }
  list.push_back(wanted);
}

/// Strongest claim first: those of earlier calls, the required, then the optional; among equals, the catalog's order.
std::vector<RequestedComponent> in_order_of_claim(const Request& request) {
  std::vector<RequestedComponent> list;
  for (const std::string& name : request.earlier.requested) {
    if (std::optional<RequestedComponent> wanted = RequestedComponent::parse(name)) {
      wanted->spellings.clear();
      add_wanted(list, *wanted);
    }
  }
  const auto settled = static_cast<std::ptrdiff_t>(list.size());
  for (const RequestedComponent& wanted : request.components) {
    add_wanted(list, wanted);
  }
  std::sort(list.begin() + settled, list.end(), [](const RequestedComponent& left, const RequestedComponent& right) {
    return std::tuple(!left.required, left.component, left.headers_only) <
           std::tuple(!right.required, right.component, right.headers_only);
  });
  return list;
}

/// An earlier call's file stays, since targets may be linked to it already. That must not pass in silence.
void compare_with_earlier_call(Selector& selector, ResolvedComponent& result) {
  Inventory& inventory = selector.inventory();
  const Artifact* kept = result.leader;
  if (kept == nullptr || result.wanted.spellings.empty() ||
      inventory.request.earlier.file_of(kept->component->name) == nullptr) {
    return;
  }
  const Artifact* now = selector.pick_afresh(*kept->component, kept->file_kind).artifact;
  const std::string& binding = inventory.search_order.route(*kept->component).root_variable;
  if (now != nullptr ? same_file(now->file, kept->file) : binding.empty()) {
    return;
  }
  const std::string text = "an earlier find_package call chose " + kept->file + ", and one build has one " +
                           std::string(kept->component->name);
  if (binding.empty()) {
    inventory.notes.warn("Not using " + describe(*now) + ": " + text + ".");
  } else {
    result.problem = {
        text + ", but " + binding + " now points elsewhere.", {}, "set " + binding + " before the first call."};
  }
}

Version release_of(const std::vector<ResolvedComponent>& results, const Version& major) {
  const Artifact* first = nullptr;
  for (const ResolvedComponent& result : results) {
    for (const Artifacts* artifacts : {&result.linkage.files, &result.headers.needed}) {
      for (const Artifact* artifact : result.found() ? *artifacts : Artifacts()) {
        if (artifact->cuda.has_minor() && (first == nullptr || artifact->component < first->component)) {
          first = artifact;
        }
      }
    }
  }
  return first != nullptr ? first->cuda : major;
}

} // namespace

ResolvedComponent resolve_one(Selector& selector, DependencyResolver& linker, const RequestedComponent& wanted) {
  const Component& component = *wanted.component;
  ResolvedComponent result{wanted};
  const Component* leading = leading_component(component);
  if (leading != nullptr && !wanted.headers_only) {
    result.linkage = linker.link(*leading);
    result.problem = result.linkage.problem;
    result.leader = result.linkage.files.empty() ? nullptr : result.linkage.files.front();
  } else if (leading != nullptr && leading->kind != ComponentKind::driver) {
    // Headers alone still follow their library, where there is one.
    const Candidate& pick = selector.pick(*leading, leading->file_kind());
    result.leader = pick.artifact;
    result.problem = pick.problem && pick.problem->cause != Failure::Cause::absent ? pick.problem : std::nullopt;
  }
  if (result.problem && result.leader == nullptr) {
    if (leading != &component && !result.problem->wants.empty()) {
      const Version cuda = result.problem->wants[0].cuda;
      const auto more = selector.wants_for(component, FileKind::header, cuda, result.problem->install);
      const bool present = selector.holds(result.problem->install, {&component, FileKind::header, cuda});
      result.problem->wants.insert(result.problem->wants.end(), more.begin() + (present ? 1 : 0), more.end());
    }
    return result;
  }
  // One driver serves every release, so its headers follow the toolkit.
  result.headers =
      choose_headers(selector, component, component.kind == ComponentKind::driver ? nullptr : result.leader);
  result.problem = result.problem ? result.problem : result.headers.problem;
  return result;
}

Resolution resolve(Inventory& inventory) {
  Selector selector(inventory, inventory.request.earlier);
  DependencyResolver linker(selector);
  const std::vector<RequestedComponent> list = in_order_of_claim(inventory.request);
  // Every library first, since all else follows the libraries.
  for (const RequestedComponent& wanted : list) {
    if (const Component* leading = leading_component(*wanted.component);
        leading != nullptr && leading->kind == ComponentKind::library) {
      wanted.headers_only ? void(selector.pick(*leading, FileKind::library)) : void(linker.link(*leading));
    }
  }
  Resolution answer;
  std::vector<ResolvedComponent>& results = answer.results;
  for (const RequestedComponent& wanted : list) {
    ResolvedComponent& result = results.emplace_back(resolve_one(selector, linker, wanted));
    if (selector.contradiction() && !wanted.spellings.empty()) {
      result.problem = selector.contradiction();
    } else if (result.found()) {
      compare_with_earlier_call(selector, result);
    }
  }
  for (std::size_t index = 0; index < list.size(); ++index) {
    for (const Artifact* artifact : results[index].found() ? Artifacts(results[index].linkage.files) : Artifacts()) {
      const auto is_it = [&](const ResolvedComponent& other) {
        return other.wanted.component == artifact->component && !other.wanted.headers_only;
      };
      if (std::none_of(results.begin(), results.end(), is_it)) {
        results.push_back(resolve_one(selector, linker, {artifact->component, false, false}));
        results.back().implied = true;
      }
    }
  }
  refuse_unpinnable(inventory, results);
  arrange_includes(inventory, results);
  results.erase(std::remove_if(results.begin(), results.end(),
                               [](const ResolvedComponent& result) { return result.implied && result.problem; }),
                results.end());
  arrange_pinning(inventory, results);
  note_overlooked_installs(inventory, results);
  for (const std::string& file : inventory.dynamic_linker.skipped_files()) {
    if (!inventory.machine.cross) {
      inventory.notes.notice("The system's loader passes over " + file + ", which " +
                             describe_skipped_file(inventory.dynamic_linker.binary(file)) + ".");
    }
  }
  answer.reason = selector.reason();
  answer.cuda = inventory.request.earlier.cuda.has_minor() ? inventory.request.earlier.cuda
                                                           : release_of(results, selector.cuda());
  if (answer.cuda.major_number() > newest_known_major()) {
    inventory.notes.notice("CUDA " + answer.cuda.first(1).text() + " is newer than this version of CudaPathfinder.");
  }
  return answer;
}

} // namespace cuda_pathfinder::core
