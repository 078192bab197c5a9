#include "select/find_run.hpp"

#include "find/environments.hpp"
#include "messages/failure_message.hpp"
#include "messages/log.hpp"
#include "select/driver_rule.hpp"
#include "select/probes.hpp"
#include "select/resolve.hpp"

namespace cuda_pathfinder::core {

FindRun::FindRun(Machine the_machine, Request the_request)
    : machine(std::move(the_machine)), request(std::move(the_request)), inventory(machine, request) {
  const Log log(machine);
  notes.tracing = log.wants(Log::debug);
  SearchHints& hints = request.hints;
  hints.environments = follow_active_environments(machine, hints.environments, hints.python, notes);

  resolution = resolve(inventory);

  for (const std::string& line : notes.trace) {
    log.write(Log::debug, line);
  }
  for (const ResolvedComponent& resolved : resolution.components) {
    if (log.wants(Log::info) && resolved.requested.is_named_in_this_call()) {
      log.write(Log::info, resolved.summary());
    }
  }
}

void FindRun::warn_about_old_driver() {
  if (const std::optional<Failure> failure =
          check_driver_version(driver_of_machine(inventory), resolution.cuda_in_use())) {
    notes.warn(failure_summary_with_fix(*failure, machine.target));
  }
  // The drop-in selects NVRTC for every project, so there this would mostly be noise.
  const Artifact* nvrtc = resolution.file_of("nvrtc");
  if (const Artifact* driver = driver_of_machine(inventory);
      nvrtc != nullptr && states_version(driver) && !request.one_install) {
    if (const std::string note = note_about_ptx(*nvrtc, driver_with_version(driver->version)); !note.empty()) {
      notes.mention(note);
    }
  }
}

} // namespace cuda_pathfinder::core
