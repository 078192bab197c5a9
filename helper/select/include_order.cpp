#include "select/include_order.hpp"

#include "select/directory_order.hpp"

namespace cuda_pathfinder::core {
namespace {

class IncludePlanner {
public:
  IncludePlanner(Search& search, std::vector<Result>& results) : search_(search), results_(results) {
    for (const std::string& directory : search.request.earlier_includes) {
      before_.push_back(real_path(directory));
    }
    for (const std::string& directory : search.request.implicit_includes) {
      after_.push_back(real_path(directory));
    }
  }

  void run() {
    do {
      plan();
    } while (refuse_one());
    for (Result& result : results_) {
      const Strings own = result.headers.directories();
      result.include_path = order_.with_predecessors(own);
      // Alone, as for NVRTC's -I, its own directories go in its own order.
      result.include_dirs = own;
    }
  }

private:
  /// Another copy of a wanted header in a directory; null where there is none.
  const Piece* rival(const Piece& header, const std::string& directory) {
    const auto [entry, added] = rivals_.try_emplace({header.file, directory});
    const std::string file = added ? under(directory, header.component->header) : "";
    if (added && is_file(file) && !same_file(file, header.file)) {
      entry->second = &search_.piece_at(*header.component, Content::header, file, "include path");
    }
    return entry->second;
  }

  void plan() {
    order_ = {};
    Pieces wanted;
    for (const Result& result : results_) {
      if (result.found()) {
        add_all_unique(wanted, result.headers.needed);
        for (const std::string& directory : result.headers.directories()) {
          order_.add(directory);
        }
      }
    }
    for (const Piece* header : wanted) {
      for (const std::string& directory : order_.directories()) {
        if (const Piece* other = rival(*header, directory)) {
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
  const Piece* shadow_of(const Piece& header) {
    const std::string own = header.directory();
    for (const std::string& directory : searched_) {
      if (directory == own ||
          (has(before_, directory) && same_file(under(directory, header.component->header), header.file))) {
        break;
      }
      if (const Piece* other = rival(header, directory)) {
        return other;
      }
    }
    return nullptr;
  }

  Problem conflict(const Result& result, const Piece& header, const Piece& shadow, const Result* owner) {
    Problem problem{header.file + " (" + header.describe_version() + ") would lose to " + shadow.file + " (" +
                    shadow.describe_version() + ")"};
    if (owner == nullptr) {
      problem.text += ", which the compiler searches first.";
      problem.fix = "use that install with -DCUDAToolkit_ROOT=" + shell_quote(shadow.install->root()) +
                    ", or take its directory out of CPATH and the -I flags; with CUDA enabled, use the nvcc of " +
                    header.describe_version() + ".";
      return problem;
    }
    problem.text += ": " + result.wanted.name() + " and " + owner->wanted.name() +
                    " come from two installs, and no order of their include directories suits both.";
    // Bring the component that was found later into the install that was found first.
    const Strings& labels = search_.sources.labels();
    const auto rank = [&](const Result& each) { return std::find(labels.begin(), labels.end(), each.main().label); };
    const Piece& stays = (rank(*owner) <= rank(result) ? *owner : result).main();
    const Piece& moves = (rank(*owner) <= rank(result) ? result : *owner).main();
    for (const Piece* piece : {&stays, &moves}) {
      if (piece->label == label::component_root) {
        problem.fix = "unset the CudaPathfinder_<component>_ROOT that names " + piece->install->root() +
                      ", or take all from there with -DCUDAToolkit_ROOT=" + shell_quote(piece->install->root());
        return problem;
      }
    }
    problem.install = stays.install;
    problem.wants = {{moves.component, moves.content, stays.cuda}};
    problem.fix = "take all from one install with -DCUDAToolkit_ROOT=" + shell_quote(moves.install->root());
    return problem;
  }

  /// Refuses one component whose header would lose to another release, and says whether it did.
  bool refuse_one() {
    Strings notices;
    for (Result& result : results_) {
      for (const Piece* header : result.found() ? result.headers.needed : Pieces()) {
        const Piece* shadow = shadow_of(*header);
        if (shadow == nullptr) {
          continue;
        }
        if (same_release(*header, *shadow)) {
          notices.push_back("The compiler takes " + std::string(header->component->header) + " from " +
                            shadow->directory() + ", not " + header->directory() + "; both are " +
                            header->describe_version() + ".");
          continue;
        }
        const auto owner = std::find_if(results_.begin(), results_.end(), [&](const Result& other) {
          return other.found() && !has(before_, shadow->directory()) &&
                 has(other.headers.directories(), shadow->directory());
        });
        const bool owned = owner != results_.end();
        Result& loser = owned && &*owner > &result ? *owner : result;
        const Problem problem = conflict(result, *header, *shadow, owned ? &*owner : nullptr);
        loser.problem = loser.implied ? problem : unless_allowed(search_, problem);
        if (loser.problem) {
          return true;
        }
      }
    }
    add_all_unique(search_.notes.notices, notices);
    return false;
  }

  Search& search_;
  std::vector<Result>& results_;
  Strings before_;
  Strings after_;
  Strings searched_;
  DirectoryOrder order_;
  std::map<std::pair<std::string, std::string>, const Piece*> rivals_;
};

} // namespace

void arrange_includes(Search& search, std::vector<Result>& results) { IncludePlanner(search, results).run(); }

} // namespace cuda_pathfinder::core
