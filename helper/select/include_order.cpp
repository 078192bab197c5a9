#include "select/include_order.hpp"

#include "select/directory_order.hpp"

namespace cuda_pathfinder::core {
namespace {

class IncludePlanner {
public:
  IncludePlanner(Inventory& inventory, std::vector<ResolvedComponent>& results)
      : inventory_(inventory), results_(results) {
    for (const std::string& directory : inventory.request.build.includes) {
      before_.push_back(real_path(directory));
    }
    for (const std::string& directory : inventory.request.build.implicit_includes) {
      after_.push_back(real_path(directory));
    }
  }

  void run() {
    do {
      plan();
    } while (refuse_one());
    for (ResolvedComponent& result : results_) {
      const Strings own = result.headers.directories();
      result.include_path = order_.with_predecessors(own);
      // Alone, as for NVRTC's -I, its own directories go in its own order.
      result.include_dirs = own;
    }
  }

private:
  /// Another copy of a wanted header in a directory; null where there is none.
  const Artifact* rival(const Artifact& header, const std::string& directory) {
    const auto [entry, added] = rivals_.try_emplace({header.file, directory});
    const std::string file = added ? under(directory, header.component->header) : "";
    if (added && is_file(file) && !same_file(file, header.file)) {
      entry->second = &inventory_.examine(*header.component, FileKind::header, file, SourceKind::not_searched);
    }
    return entry->second;
  }

  void plan() {
    order_ = {};
    Artifacts wanted;
    for (const ResolvedComponent& result : results_) {
      if (result.found()) {
        add_all_unique(wanted, result.headers.needed);
        for (const std::string& directory : result.headers.directories()) {
          order_.add(directory);
        }
      }
    }
    for (const Artifact* header : wanted) {
      for (const std::string& directory : order_.directories()) {
        if (const Artifact* other = rival(*header, directory)) {
          order_.wish(header->directory(), directory, !same_release(*header, *other));
        }
      }
    }
    order_.sort();
    searched_ = before_;
    for (const std::string& directory : order_.directories()) {
      if (!has(after_, directory)) {
        add_unique(searched_, directory);
      }
    }
    add_all_unique(searched_, after_);
  }

  /// The copy that the compiler would take instead of `header`.
  const Artifact* shadow_of(const Artifact& header) {
    const std::string own = header.directory();
    for (const std::string& directory : searched_) {
      if (directory == own ||
          (has(before_, directory) && same_file(under(directory, header.component->header), header.file))) {
        break;
      }
      if (const Artifact* other = rival(header, directory)) {
        return other;
      }
    }
    return nullptr;
  }

  Failure conflict(const ResolvedComponent& result, const Artifact& header, const Artifact& shadow,
                   const ResolvedComponent* owner) {
    Failure problem{header.file + " (" + describe_version(header) + ") would lose to " + shadow.file + " (" +
                    describe_version(shadow) + ")"};
    if (owner == nullptr) {
      problem.text += ", which the compiler searches first.";
      problem.fix = "use that install with -DCUDAToolkit_ROOT=" + shell_quote(shadow.install->root()) +
                    ", or take its directory out of CPATH and the -I flags; with CUDA enabled, use the nvcc of " +
                    describe_version(header) + ".";
      return problem;
    }
    problem.text += ": " + result.wanted.name() + " and " + owner->wanted.name() +
                    " come from two installs, and no order of their include directories suits both.";
    // Bring the component that was found later into the install that was found first.
    const std::vector<Source>& labels = inventory_.search_order.sources();
    const auto rank = [&](const ResolvedComponent& each) {
      return std::find(labels.begin(), labels.end(), each.main().source);
    };
    const Artifact& stays = (rank(*owner) <= rank(result) ? *owner : result).main();
    const Artifact& moves = (rank(*owner) <= rank(result) ? result : *owner).main();
    for (const Artifact* artifact : {&stays, &moves}) {
      if (artifact->source == SourceKind::component_root) {
        problem.fix = "unset the CudaPathfinder_<component>_ROOT that names " + artifact->install->root() +
                      ", or take all from there with -DCUDAToolkit_ROOT=" + shell_quote(artifact->install->root());
        return problem;
      }
    }
    problem.install = stays.install;
    problem.wants = {{moves.component, moves.file_kind, stays.cuda}};
    problem.fix = "take all from one install with -DCUDAToolkit_ROOT=" + shell_quote(moves.install->root());
    return problem;
  }

  /// Refuses one component whose header would lose to another release, and says whether it did.
  bool refuse_one() {
    Strings notices;
    for (ResolvedComponent& result : results_) {
      for (const Artifact* header : result.found() ? result.headers.needed : Artifacts()) {
        const Artifact* shadow = shadow_of(*header);
        if (shadow == nullptr) {
          continue;
        }
        if (same_release(*header, *shadow)) {
          notices.push_back("The compiler takes " + std::string(header->component->header) + " from " +
                            shadow->directory() + ", not " + header->directory() + "; both are " +
                            describe_version(*header) + ".");
          continue;
        }
        const auto owner = std::find_if(results_.begin(), results_.end(), [&](const ResolvedComponent& other) {
          return other.found() && !has(before_, shadow->directory()) &&
                 has(other.headers.directories(), shadow->directory());
        });
        const bool owned = owner != results_.end();
        ResolvedComponent& loser = owned && &*owner > &result ? *owner : result;
        const Failure problem = conflict(result, *header, *shadow, owned ? &*owner : nullptr);
        loser.problem = loser.implied ? problem : unless_allowed(inventory_, problem);
        if (loser.problem) {
          return true;
        }
      }
    }
    add_all_unique(inventory_.notes.notices, notices);
    return false;
  }

  Inventory& inventory_;
  std::vector<ResolvedComponent>& results_;
  Strings before_;
  Strings after_;
  Strings searched_;
  DirectoryOrder order_;
  std::map<std::pair<std::string, std::string>, const Artifact*> rivals_;
};

} // namespace

void arrange_includes(Inventory& inventory, std::vector<ResolvedComponent>& results) {
  IncludePlanner(inventory, results).run();
}

} // namespace cuda_pathfinder::core
