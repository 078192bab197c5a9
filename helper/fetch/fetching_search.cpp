#include "fetch/fetching_search.hpp"

#include "fetch/fetcher.hpp"
#include "fetch/lock_coverage.hpp"
#include "fetch/lock_file.hpp"
#include "find/environments.hpp"
#include "messages/failure_message.hpp"
#include "messages/search_failures.hpp"
#include "select/examine_situation.hpp"

namespace cuda_pathfinder::core {
namespace {

bool fetching_would_mend(FindRun& run, const Failure& failure) {
  // The machine's toolkit has filled a gap in an environment of another release.
  if (failure.is({"headers_conflict"})) {
    return !wanted_wheels(run.inventory, run.resolution, {}).empty();
  }
  const bool searches_only_fetched = run.request.hints.sources == std::vector<Source>{SourceKind::fetched};
  return (searches_only_fetched && failure.is({"not_found"})) || can_be_fetched(run.inventory, run.resolution, failure);
}

void offer_to_fetch(FindRun& run) {
  for (ResolvedComponent& resolved : run.resolution.components) {
    if (resolved.failure && resolved.requested.fetching != Fetching::never &&
        fetching_would_mend(run, *resolved.failure)) {
      failure::add_fetch_offer(*resolved.failure, run.request.fetch.offer);
    }
  }
}

/// The error takes the place of the missing components' own failures, whose fixes would be beside the point. It fails
/// the search even if none of them is required.
void record_fetch_error(FindRun& run, const FetchError& error) {
  run.fetch_failure = error.failure;
  ResolvedComponent* first = nullptr;
  for (ResolvedComponent& resolved : run.resolution.components) {
    if (resolved.failure && resolved.requested.fetching == Fetching::always) {
      resolved.failure = run.fetch_failure;
    }
    if (first == nullptr && resolved.requested.fetching != Fetching::never) {
      first = &resolved;
    }
  }
  if (first != nullptr && run.resolution.has_all_required()) {
    first->failure = run.fetch_failure;
    first->requested.required = true;
  }
}

void record_minor_errors(const Fetcher& fetcher, FindRun& run) {
  std::vector<FetchError> errors = fetcher.minor_errors();
  for (const FetchError& error : errors) {
    run.notes.warn(failure_summary_with_fix(error.failure, run.machine.target));
  }
  if (const std::optional<FetchError>& error = fetcher.compiler_error()) {
    errors.push_back(*error);
    for (ResolvedComponent& resolved : run.resolution.components) {
      if (resolved.failure && resolved.name() == "nvcc") {
        resolved.failure = error->failure;
      }
    }
  }
  if (const FetchError* error = first_where(errors, std::mem_fn(&FetchError::is_failed_download))) {
    run.failed_download = error->failure;
  }
}

/// Empty if nothing has ruled out a newer release.
std::string note_about_release(const ReleaseChoice& choice, const Version& taken, const FetchSettings& settings) {
  if (settings.takes_any_minor) {
    return "CUDA " + choice.release.text() + " suits this machine best, but could not be fetched.";
  }
  if (choice.reason.empty() || taken.agrees_with(choice.newest)) {
    return choice.reason;
  }
  return choice.reason + " " + taken.text() + " suits too, and is what the cache or the index has.";
}

/// Null if none of the minors that we chose can be fetched, and another would do.
std::unique_ptr<FindRun> search_with_fetcher(const Machine& machine, Request request,
                                             const std::string& progress_prefix) {
  std::unique_ptr<FindRun> run;
  // The installer is that of the environment which the search follows.
  Request for_fetcher = request;
  Notes said_by_the_search;
  SearchHints& hints = for_fetcher.hints;
  hints.environments = follow_active_environments(machine, hints.environments, hints.python, said_by_the_search);
  WheelSource source(machine, for_fetcher, progress_prefix);
  Fetcher fetcher(source);
  std::optional<ReleaseChoice> choice;
  try {
    fetcher.start();
    request.fetch.locked_release = fetcher.locked() ? fetcher.release() : Version();
    // A library may turn out to need another, so this can take several rounds. Each adds a wheel, or is the last.
    do {
      request.hints.fetched_sites = fetcher.sites();
      run = std::make_unique<FindRun>(machine, request);
      choice = choice ? choice : run->inventory.release_choice;
    } while (fetcher.add_what_is_missing(run->inventory, run->resolution));
    if (const std::optional<LockedPackages>& locked = fetcher.locked()) {
      run->lock_note = check_against_lock_file(*locked, *run);
    }
    run->lines_to_lock = fetcher.lines_to_lock();
  } catch (const FetchError& error) {
    // The minor that suits this machine best is no reason to refuse a build. The one that comes instead is judged
    // later.
    if (choice && choice->release.has_minor() && !fetcher.has_taken_any() && !request.fetch.takes_any_minor &&
        error.failure.is({"fetch_failed"}) &&
        request.require_cuda.admitted_minors(choice->release.major_number()).size() > 1) {
      return nullptr;
    }
    if (!run) {
      run = std::make_unique<FindRun>(machine, request);
    }
    record_fetch_error(*run, error);
    return run;
  }
  source.progress.finish();
  for (const std::string& site : request.hints.fetched_sites) {
    append(run->fetched_files, source.files_in(site));
  }
  if (const Version taken = run->resolution.cuda_in_use().release();
      choice && fetcher.has_taken_any() && taken.known()) {
    run->release_note = note_about_release(*choice, taken, request.fetch);
    remember_release(request, taken);
  }
  if (!run->release_note.empty()) {
    run->notes.mention(run->release_note);
  }
  record_minor_errors(fetcher, *run);
  return run;
}

} // namespace

std::unique_ptr<FindRun> search_and_fetch(const Machine& machine, Request request, const std::string& progress_prefix) {
  std::unique_ptr<FindRun> run;
  if (!request.fetch.is_on) {
    run = std::make_unique<FindRun>(machine, request);
    offer_to_fetch(*run);
    if (!request.fetch.lock_file.empty()) {
      run->lock_note =
          "The lock file " + request.fetch.lock_file + " is not used, since CudaPathfinder_FETCH (--fetch) is off.";
    }
    return run;
  }

  run = search_with_fetcher(machine, request, progress_prefix);
  if (!run) {
    request.fetch.takes_any_minor = true;
    run = search_with_fetcher(machine, request, progress_prefix);
  }
  return run;
}

std::string finish_lock_file(const FindRun& run) {
  const FetchSettings& settings = run.request.fetch;
  if (!run.lock_note.empty() || settings.lock_file.empty() || run.fetch_failure) {
    return run.lock_note;
  }
  if (!run.resolution.has_all_required() || !settings.may_download) {
    return "The lock file " + settings.lock_file + " does not exist, and was not written.";
  }
  return finish_new_lock_file(settings.lock_file, run.lines_to_lock, run.failed_download.has_value());
}

std::unique_ptr<FindRun> search_for_command(const Machine& machine, const Request& request) {
  std::unique_ptr<FindRun> run = search_and_fetch(machine, request, "cuda-pathfinder: ");
  if (const std::string note = finish_lock_file(*run); !note.empty()) {
    run->notes.mention(note);
  }
  return run;
}

} // namespace cuda_pathfinder::core
