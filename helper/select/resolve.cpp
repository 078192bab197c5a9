#include "select/resolve.hpp"

#include "plan/pinning.hpp"
#include "select/include_order.hpp"
#include "select/unused_installs.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The component whose file decides for `component`; null where the header itself does.
const Component* leading_component(const Component& component) {
  if (component.kind != Kind::headers) {
    return &component;
  }
  return component.dependencies.empty() ? nullptr : &component_named(component.dependencies);
}

void add_wanted(std::vector<Wanted>& list, const Wanted& wanted) {
  for (Wanted& known : list) {
    if (known.component == wanted.component && known.headers_only == wanted.headers_only) {
      known.required = known.required || wanted.required;
      add_all_unique(known.spellings, wanted.spellings);
      return;
    }
  }
  list.push_back(wanted);
}

/// Strongest claim first: those of earlier calls, the required, then the optional; among equals, the catalog's order.
std::vector<Wanted> in_order_of_claim(const Request& request) {
  std::vector<Wanted> list;
  for (const std::string& name : request.earlier.requested) {
    if (std::optional<Wanted> wanted = Wanted::parse(name)) {
      wanted->spellings.clear();
      add_wanted(list, *wanted);
    }
  }
  const auto settled = static_cast<std::ptrdiff_t>(list.size());
  for (const Wanted& wanted : request.wanted) {
    add_wanted(list, wanted);
  }
  std::sort(list.begin() + settled, list.end(), [](const Wanted& left, const Wanted& right) {
    return std::tuple(!left.required, left.component, left.headers_only) <
           std::tuple(!right.required, right.component, right.headers_only);
  });
  return list;
}

/// An earlier call's file stays, since targets may be linked to it already. That must not pass in silence.
void compare_with_earlier_call(Chooser& chooser, Result& result) {
  Search& search = chooser.search();
  const Piece* kept = result.leader;
  if (kept == nullptr || result.wanted.spellings.empty() ||
      search.request.earlier.file_of(kept->component->name) == nullptr) {
    return;
  }
  const Piece* now = chooser.pick_afresh(*kept->component, kept->content).piece;
  const std::string& binding = search.sources.route(*kept->component).variable;
  if (now != nullptr ? same_file(now->file, kept->file) : binding.empty()) {
    return;
  }
  const std::string text =
      "an earlier find_package call chose " + kept->file + ", and one build has one " + kept->component->label();
  if (binding.empty()) {
    search.notes.warn("Not using " + now->describe() + ": " + text + ".");
  } else {
    result.problem = {
        text + ", but " + binding + " now points elsewhere.", {}, "set " + binding + " before the first call."};
  }
}

Version release_of(const std::vector<Result>& results, const Version& major) {
  const Piece* first = nullptr;
  for (const Result& result : results) {
    for (const Pieces* pieces : {&result.linkage.files, &result.headers.needed}) {
      for (const Piece* piece : result.found() ? *pieces : Pieces()) {
        if (piece->cuda.has_minor() && (first == nullptr || piece->component < first->component)) {
          first = piece;
        }
      }
    }
  }
  return first != nullptr ? first->cuda : major;
}

} // namespace

Result resolve_one(Chooser& chooser, Linker& linker, const Wanted& wanted) {
  const Component& component = *wanted.component;
  Result result{wanted};
  const Component* leading = leading_component(component);
  if (leading != nullptr && !wanted.headers_only) {
    result.linkage = linker.link(*leading);
    result.problem = result.linkage.problem;
    result.leader = result.linkage.files.empty() ? nullptr : result.linkage.files.front();
  } else if (leading != nullptr && leading->kind != Kind::driver) {
    // Headers alone still follow their library, where there is one.
    const Pick& pick = chooser.pick(*leading, content_of(*leading));
    result.leader = pick.piece;
    result.problem = pick.problem && pick.problem->cause != Problem::Cause::absent ? pick.problem : std::nullopt;
  }
  if (result.problem && result.leader == nullptr) {
    if (leading != &component && !result.problem->wants.empty()) {
      const Version cuda = result.problem->wants[0].cuda;
      const auto more = chooser.wants_for(component, Content::header, cuda, result.problem->install);
      const bool present = chooser.holds(result.problem->install, {&component, Content::header, cuda});
      result.problem->wants.insert(result.problem->wants.end(), more.begin() + (present ? 1 : 0), more.end());
    }
    return result;
  }
  // One driver serves every release, so its headers follow the toolkit.
  result.headers = choose_headers(chooser, component, component.kind == Kind::driver ? nullptr : result.leader);
  result.problem = result.problem ? result.problem : result.headers.problem;
  return result;
}

Answer resolve(Search& search) {
  Chooser chooser(search, search.request.earlier);
  Linker linker(chooser);
  const std::vector<Wanted> list = in_order_of_claim(search.request);
  // Every library first, since all else follows the libraries.
  for (const Wanted& wanted : list) {
    if (const Component* leading = leading_component(*wanted.component);
        leading != nullptr && leading->kind == Kind::library) {
      wanted.headers_only ? void(chooser.pick(*leading, Content::library)) : void(linker.link(*leading));
    }
  }
  Answer answer;
  std::vector<Result>& results = answer.results;
  for (const Wanted& wanted : list) {
    Result& result = results.emplace_back(resolve_one(chooser, linker, wanted));
    if (chooser.contradiction() && !wanted.spellings.empty()) {
      result.problem = chooser.contradiction();
    } else if (result.found()) {
      compare_with_earlier_call(chooser, result);
    }
  }
  for (std::size_t index = 0; index < list.size(); ++index) {
    for (const Piece* piece : results[index].found() ? Pieces(results[index].linkage.files) : Pieces()) {
      const auto is_it = [&](const Result& other) {
        return other.wanted.component == piece->component && !other.wanted.headers_only;
      };
      if (std::none_of(results.begin(), results.end(), is_it)) {
        results.push_back(resolve_one(chooser, linker, {piece->component, false, false}));
        results.back().implied = true;
      }
    }
  }
  refuse_unpinnable(search, results);
  arrange_includes(search, results);
  results.erase(std::remove_if(results.begin(), results.end(),
                               [](const Result& result) { return result.implied && result.problem; }),
                results.end());
  arrange_pinning(search, results);
  note_overlooked_installs(search, results);
  for (const auto& [file, reason] : search.loader.skipped()) {
    if (!search.machine.cross) {
      search.notes.notice("The system's loader passes over " + file + ", which " + reason + ".");
    }
  }
  answer.reason = chooser.reason();
  answer.cuda =
      search.request.earlier.cuda.has_minor() ? search.request.earlier.cuda : release_of(results, chooser.cuda());
  return answer;
}

} // namespace cuda_pathfinder::core
