#include "select/headers.hpp"

#include "messages/note_message.hpp"
#include "messages/search_failures.hpp"
#include "select/not_found.hpp"
#include "select/version_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

std::size_t common_prefix_length(const std::string& left, const std::string& right) {
  const auto first_difference = std::mismatch(left.begin(), left.end(), right.begin(), right.end()).first;
  return static_cast<std::size_t>(first_difference - left.begin());
}

bool has_header_set(const Artifacts& headers, const Component& header_set) {
  return has_any(headers, [&](const Artifact* header) { return header->component == &header_set; });
}

/// Follows the includes from one component's header, and selects each header set that they lead to.
class HeaderCollector {
public:
  /// `leading_file` is the library, or the main header of a component that has no library.
  HeaderCollector(Selector& selector, const Artifact& leading_file)
      : selector_(selector), inventory_(selector.inventory()), leading_file_(leading_file) {}

  [[nodiscard]] const HeaderSets& sets() const { return sets_; }

  /// Selects a header set to match `user`, and then the sets that it includes.
  void collect(const Component& header_set, const Artifact& user, bool optional) {
    if (has_header_set(sets_.required, header_set) || (optional && has_header_set(sets_.optional, header_set))) {
      return;
    }
    const FileOrFailure selected = select_matching(header_set, user, optional);
    if (selected.artifact != nullptr) {
      add_with_includes(*selected.artifact, optional);
    } else if (selected.failure && !optional) {
      record(*selected.failure);
    }
  }

  void add_with_includes(const Artifact& header, bool optional) {
    if (optional) {
      sets_.optional.push_back(&header);
    } else {
      sets_.required.push_back(&header);
    }
    // The included sets must match this header. If its minor is unknown, they must match the library instead.
    const Artifact& user = header.cuda.has_minor() || !leading_file_.cuda.known() ? header : leading_file_;
    for (const Dependency& included : header.component->included_headers) {
      collect(included.component(), user, optional || included.optional);
    }
  }

private:
  /// The first failure is the one that is reported. Later ones add their packages to its fix.
  void record(const Failure& failure) {
    if (!sets_.failure) {
      sets_.failure = failure;
    } else if (failure.install == sets_.failure->install) {
      append(sets_.failure->missing, failure.missing);
    }
  }

  /// The copy of a header in one file's install. If there are several, the one nearest to the library.
  const Artifact* find_in_install_of(const Artifact& file, const Component& header_set) {
    const auto nearness = [&](const Artifact* header) {
      return common_prefix_length(header->file, leading_file_.file);
    };
    const Artifact* nearest = nullptr;
    for (const Artifact* header : inventory_.candidates(header_set, FileKind::header, {file.source, file.install})) {
      // Two majors may share a site-packages directory, or the install of a product such as cuTENSOR. Any other
      // install that holds two is broken, which gets reported.
      const bool may_hold_two_majors =
          header->install->kind().is_site_packages ||
          (header_set.package->versioning == Versioning::per_cuda_major &&
           header->directory() != header->install->root() && name_of(header->directory()) != "include");
      if (may_hold_two_majors && !header->cuda.has_same_major_as(leading_file_.cuda)) {
        continue;
      }
      if (nearest == nullptr || nearness(header) > nearness(nearest)) {
        nearest = header;
      }
    }
    return nearest;
  }

  /// The first copy in the search order that matches `user`. The copies before it are added to `rejected`.
  const Artifact* find_in_other_installs(const Component& header_set, const Artifact& user,
                                         std::vector<Rejection>& rejected) {
    const Artifact* found = nullptr;
    selector_.for_each_place(header_set, FileKind::header, [&](const Place& place) {
      for (const Artifact* header : inventory_.candidates(header_set, FileKind::header, place)) {
        std::optional<Rejection> rejection;
        if (!header->cuda.has_same_major_as(selector_.cuda())) {
          rejection = reject_for_release(*header, "other_major", header->directory());
        } else if (!header_from_other_install_fits(*header, user)) {
          rejection = reject_for_release(*header, "other_release", header->directory());
        } else if (!inventory_.request.require_cuda.admits(header->cuda)) {
          rejection = reject_for_release(*header, "outside_range", header->directory());
        }
        if (inventory_.notes.tracing) {
          inventory_.notes.trace.push_back(note::verdict_on(*header, rejection, !rejection));
        }
        if (!rejection) {
          found = header;
          return Selector::Next::stop;
        }
        rejected.push_back(*rejection);
      }
      return Selector::Next::go_on;
    });
    return found;
  }

  /// If an optional set is not found, the result has neither a file nor a failure.
  FileOrFailure select_matching(const Component& header_set, const Artifact& user, bool optional) {
    // A header set's own root comes before the library's install.
    const Route& route = inventory_.search_order.route(header_set);
    const bool has_own_root = route.has_own_root && &header_set != leading_file_.component;
    if (!has_own_root) {
      for (const Artifact* file : {&leading_file_, &user}) {
        if (const Artifact* header = find_in_install_of(*file, header_set)) {
          const std::optional<Failure> mismatch = unless_mismatch_is_allowed(
              inventory_, check_header_version(*header, user, inventory_.request.require_cuda));
          return {mismatch ? nullptr : header, mismatch};
        }
      }
    }

    std::vector<Rejection> rejected;
    const Artifact* header = find_in_other_installs(header_set, user, rejected);
    if (header != nullptr || optional) {
      return {header, std::nullopt};
    }
    for (const Rejection& rejection : rejected) {
      if (inventory_.request.allow_mismatch && rejection.code != "other_major") {
        inventory_.notes.warn(note::header_of_other_minor_used(leading_file_, *rejection.artifact));
        return {rejection.artifact, std::nullopt};
      }
    }
    Failure missing =
        failure::missing_header(leading_file_, header_set, user.cuda, has_own_root ? route.root_variable : "");
    missing.rejected = rejected;
    if (!has_own_root) {
      missing.install = leading_file_.install;
      missing.missing =
          with_missing_dependencies(inventory_, missing.install, {&header_set, FileKind::header, user.cuda});
    }
    return {nullptr, missing};
  }

  Selector& selector_;
  Inventory& inventory_;
  const Artifact& leading_file_;
  HeaderSets sets_;
};

} // namespace

Strings HeaderSets::directories() const {
  Strings result;
  for (const Artifact* header : required) {
    add_unique(result, header->directory());
  }
  for (const Artifact* header : optional) {
    add_unique(result, header->directory());
  }
  return result;
}

HeaderSets select_headers(Selector& selector, const Component& component, const Artifact* library) {
  if (component.header.empty()) {
    return {};
  }
  if (library == nullptr) {
    const FileOrFailure& selected = selector.select(component, FileKind::header);
    if (selected.artifact == nullptr) {
      return {{}, {}, selected.failure};
    }
    HeaderCollector collector(selector, *selected.artifact);
    collector.add_with_includes(*selected.artifact, false);
    return collector.sets();
  }

  HeaderCollector collector(selector, *library);
  collector.collect(component, *library, false);
  if (collector.sets().failure) {
    // Even without the component's own header, learn what else is missing, so that one command installs it all.
    for (const Dependency& included : component.included_headers) {
      collector.collect(included.component(), *library, included.optional);
    }
  }
  return collector.sets();
}

} // namespace cuda_pathfinder::core
