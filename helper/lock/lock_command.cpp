#include "lock/lock_command.hpp"

#include "base/files.hpp"
#include "drop_in/cuda_toolkit.hpp"
#include "drop_in/lacking_parts.hpp"
#include "drop_in/project_needs.hpp"
#include "fetch/conda_fetcher.hpp"
#include "fetch/fetching_search.hpp"
#include "fetch/lock_file.hpp"
#include "fetch/lock_rules.hpp"
#include "find/cache_directory.hpp"
#include "find/environments.hpp"
#include "lock/lock_plan.hpp"
#include "lock/platform_hashes.hpp"
#include "messages/failure_message.hpp"
#include "messages/layout.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr const char* lock_progress_prefix = "cuda-pathfinder: ";

class LockCommand {
public:
  LockCommand(const LockChange& change, Request request, const Machine& machine)
      : change_(change), machine_(machine), request_(std::move(request)), file_(request_.fetch.lock_file) {
    // The file is for any machine, so nothing that this one has installed counts.
    SearchHints hints;
    hints.python = request_.hints.python;
    hints.sources = {SourceKind::fetched};
    Notes unused;
    hints.environments = follow_active_environments(machine, request_.hints.environments, hints.python, unused);
    request_.hints = hints;
    request_.fetch.may_add_to_lock_file = !request_.fetch.is_locked;
    const std::string work = writable_cache_directory(machine, request_);
    request_.made_stubs_directory = work.empty() ? "" : under(work, "made");
  }

  std::string run() {
    // Two of these commands take turns, so that each adds to what the other has written.
    const auto turn = is_directory(parent_of(file_)) ? std::make_unique<FileLock>(parent_of(file_), [] {}) : nullptr;
    const std::optional<std::string> old_text = read_lock_file(file_);
    const LockedPackages old = parse_lock(old_text.value_or(""), file_);
    require_known_wheels(old, file_);
    if (request_.fetch.is_locked) {
      append(request_.components, request_.fetch.more_components);
      search();
      fetch_conda_lines(old);
      return "The cache has all the packages of the lock file " + file_ + "\n";
    }
    const LockedPackages packages = packages_after(old);
    const Strings changes = lock_changes(old, packages);
    if (changes.empty()) {
      return notes_ + "The lock file " + file_ + " needs no change.\n";
    }
    const std::string text = changed_lock_text(old_text.value_or(new_lock_text("")), packages);
    write_lock_file(file_, text, old_text);
    return as_lines(changes) + notes_ + "Wrote the lock file " + file_ + "\n";
  }

  [[noreturn]] void refuse(const std::vector<NamedFailure>& failures) const {
    throw LockNotWritten(as_lines(failure_message(failures, machine_.target)));
  }

private:
  LockedPackages packages_after(const LockedPackages& old) {
    LockedPackages packages = old;
    ask_for_components(old);
    // A source keeps the cache locked once it has changed it, so each step has its own.
    if (change_.adds_platform && !change_.updates) {
      WheelSource source(machine_, request_, lock_progress_prefix);
      add_hashes_of_platform(machine_.target, packages.wheels, source);
    }
    request_.fetch.lock_text = change_.updates ? "" : lines_of_lock(packages);
    request_.fetch.takes_newest = change_.updates;
    packages = merged_lock(packages, search(), change_.updates);

    request_.fetch.lock_text = lines_of_lock(packages);
    request_.fetch.takes_newest = false;
    WheelSource source(machine_, request_, lock_progress_prefix);
    if (change_.gcc != 0) {
      const CachedWheel gcc = fetch_conda_packages(gcc_packages(change_.gcc, machine_.host), source).value();
      append(packages.conda, conda_packages_to_lock(gcc, request_));
    }
    if (change_.adds_platform) {
      add_hashes_of_platform(machine_.target, packages.wheels, source);
    }
    add_hashes_that_index_tells(old, packages, source);
    if (const Strings names = keep_platforms(old, packages, source); !names.empty()) {
      notes_ += wrapped("The file now has fewer hashes for " + join(names, ", ") +
                            ". If a platform lacks them, add them with `cuda-pathfinder lock --target <platform>`.",
                        "warning: ", "  ");
    }
    return packages;
  }

  /// A search fetches all the wheels of the file, but a compiler from conda only if it needs one.
  void fetch_conda_lines(const LockedPackages& packages) const {
    WheelSource source(machine_, request_, lock_progress_prefix);
    for (const CondaPackages& compiler : conda_compilers_in(packages, machine_.host)) {
      fetch_conda_packages(compiler, source);
    }
  }

  void ask_for_components(const LockedPackages& old) {
    const bool names_nothing = request_.components.empty() && request_.fetch.more_components.empty();
    const bool has_other_job = change_.updates || change_.adds_platform || change_.gcc != 0;
    if (change_.updates) {
      append(request_.components, components_of(old, machine_.target));
      request_.require_cuda = range_of_update(old, request_.require_cuda);
    }
    if (!old.wheels.empty() && (!names_nothing || has_other_job)) {
      append(request_.components, request_.fetch.more_components);
      return;
    }
    ask_for_whole_toolkit(request_, machine_.target);
    if (names_nothing) {
      ask_for_needs(request_, scan_project({machine_.working_directory}).names);
    }
  }

  /// Returns what it has fetched, and the lock file lacks.
  LockedPackages search() {
    const std::unique_ptr<FindRun> run = search_and_fetch(machine_, request_, lock_progress_prefix);
    for (const std::optional<Failure>& failure : {run->fetch_failure, run->failed_download}) {
      if (failure) {
        refuse({{"cuda-pathfinder", &*failure}});
      }
    }
    if (!run->resolution.has_all_required()) {
      refuse(run->resolution.required_failures());
    }
    notes_ = as_lines(run->notes.warnings, "warning: ") +
             (run->release_note.empty() ? "" : "note: " + run->release_note + "\n");
    return parse_lock(run->lines_to_lock, file_);
  }

  const LockChange& change_;
  const Machine& machine_;
  Request request_;
  const std::string file_;
  std::string notes_;
};

} // namespace

std::string change_lock_file(const LockChange& change, const Request& request, const Machine& machine) {
  LockCommand command(change, request, machine);
  try {
    return command.run();
  } catch (const FetchError& error) {
    command.refuse({{"cuda-pathfinder", &error.failure}});
  }
}

} // namespace cuda_pathfinder::core
