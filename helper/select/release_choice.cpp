#include "select/release_choice.hpp"

#include "catalog/cuda_releases.hpp"

#include <functional>

namespace cuda_pathfinder::core {
namespace {

struct ReleaseCondition {
  std::function<bool(const CudaRelease&)> holds;
  std::string words; ///< completes "the newest release"
  bool is_about_build;
  bool may_change_major = true;
};

bool release_accepts(const CudaRelease& release, const HostCompiler& compiler) {
  return compiler.version.major_number() <= (compiler.is_clang ? release.newest_clang : release.newest_gcc);
}

std::vector<ReleaseCondition> release_conditions(const Situation& situation) {
  std::vector<ReleaseCondition> conditions;
  if (const Architectures& wanted = situation.architectures; !wanted.empty()) {
    conditions.push_back({[&](const CudaRelease& release) { return release.compiles_for_all(wanted); },
                          "for " + describe_architectures(wanted) + " (" + situation.architectures_origin + ")", true});
  }
  conditions.push_back({[&](const CudaRelease& release) { return !has(situation.incomplete_releases, release.number); },
                        "that has all the components", true});
  const Driver& driver = situation.driver;
  const bool has_driver = driver.cuda.known() && !driver.may_be_newer;
  const ReleaseCondition runs{[&](const CudaRelease& release) { return !(driver.cuda < release.number.first(1)); },
                              "that this machine's " + driver.name() + " runs", false};
  // A major that the driver cannot run is worse than one more download.
  if (has_driver && situation.can_fetch_host) {
    conditions.push_back(runs);
  }
  if (const std::vector<HostCompiler>& hosts = situation.host_compilers; !hosts.empty()) {
    conditions.push_back({[&](const CudaRelease& release) {
                            return has_any(hosts, [&](const auto& host) { return release_accepts(release, host); });
                          },
                          "that accepts " + hosts.front().name(), true});
  }
  if (has_driver) {
    conditions.push_back(runs);
    conditions.push_back({[&](const CudaRelease& release) { return !(driver.cuda < release_of_ptx(release.ptx)); },
                          "whose PTX this machine's " + driver.name() + " reads", false, /*may_change_major=*/false});
  }
  return conditions;
}

ReleaseChoice choose_anew(const Situation& situation, const ReleaseRange& range) {
  const std::vector<CudaRelease> in_range = all_where(
      cuda_releases(), [&](const CudaRelease& each) { return each.newest_gcc != 0 && range.admits(each.number); });
  if (in_range.empty()) {
    return {range.lowest(), range.lowest(), range.lowest()};
  }
  ReleaseChoice choice;
  std::vector<CudaRelease> remaining = in_range;
  for (const ReleaseCondition& condition : release_conditions(situation)) {
    const std::vector<CudaRelease> meeting = all_where(remaining, condition.holds);
    if (meeting.empty() ||
        (!condition.may_change_major && !meeting.front().number.has_same_major_as(remaining.front().number))) {
      choice.suits_build = choice.suits_build && !condition.is_about_build;
      continue;
    }
    if (meeting.front().number != remaining.front().number) {
      choice.reason = "CUDA " + meeting.front().number.text() + " is the newest release " + condition.words + ".";
    }
    remaining = meeting;
  }
  choice.newest = remaining.front().number;
  const auto is_of_major = [&](const CudaRelease& each) { return each.number.has_same_major_as(choice.newest); };
  const std::vector<CudaRelease> suitable = all_where(remaining, is_of_major);
  choice.oldest = suitable.back().number;

  // The index may have a later minor than the table, and the cache an earlier one.
  const bool any_minor_does = suitable.size() == all_where(in_range, is_of_major).size() &&
                              (situation.driver.may_be_newer || situation.driver.cuda != choice.newest) &&
                              range.admitted_minors(choice.newest.major_number()).size() > 1;
  if (!any_minor_does) {
    choice.release = choice.newest;
  } else if (!range.is_unlimited() || !choice.reason.empty()) {
    choice.release = choice.newest.first(1);
  }
  return choice;
}

} // namespace

ReleaseChoice choose_release(const Situation& situation, const ReleaseRange& range) {
  ReleaseChoice choice = choose_anew(situation, range);
  const CudaRelease* earlier = release_numbered(situation.earlier_release);
  const CudaRelease* best = release_numbered(choice.newest);
  if (earlier == nullptr || best == nullptr) {
    return choice;
  }
  // The GPU or the variable that once decided it may merely be absent now, as on a cluster's login node.
  Situation needs = situation;
  if (needs.can_fetch_host) {
    needs.host_compilers.clear();
  }
  if (has_any(release_conditions(needs),
              [&](const auto& each) { return each.holds(*best) && !each.holds(*earlier); })) {
    return choice;
  }
  const Version& kept = earlier->number;
  return {kept, kept, kept,
          earlier == best ? choice.reason
                          : "This build directory keeps CUDA " + kept.text() + "; --fresh chooses again."};
}

} // namespace cuda_pathfinder::core
