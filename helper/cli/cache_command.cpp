#include "cli/cache_command.hpp"

#include "fetch/cache_listing.hpp"
#include "fetch/fetch_error.hpp"
#include "fetch/fetch_progress.hpp"
#include "installs/wheel_records.hpp"
#include "messages/failure_message.hpp"

namespace cuda_pathfinder::core {
namespace {

/// `names` has projects, each perhaps with `==<version>`, or is `all`.
std::vector<CachedWheel> wheels_named(const Strings& names, const WheelCache& cache) {
  std::vector<CachedWheel> all = cache.all();
  if (names == Strings{"all"}) {
    return all;
  }
  const auto is_called = [](const CachedWheel& wheel, const std::string& name) {
    return normal_project_name(name) == wheel.pin.name ||
           normal_project_name(name) == normal_project_name(wheel.pin.text());
  };
  for (const std::string& name : names) {
    if (std::none_of(all.begin(), all.end(), [&](const CachedWheel& wheel) { return is_called(wheel, name); })) {
      throw UsageError("The cache has no wheel \"" + name + "\". `cuda-pathfinder cache` lists what it has.");
    }
  }
  std::vector<CachedWheel> named;
  for (const CachedWheel& wheel : all) {
    if (std::any_of(names.begin(), names.end(), [&](const std::string& name) { return is_called(wheel, name); })) {
      named.push_back(wheel);
    }
  }
  return named;
}

} // namespace

Outcome run_cache_command(const CommandLine& line, const Machine& machine) {
  const Format format = format_of(line);
  FetchProgress progress("cuda-pathfinder: ");
  const std::string directory = cache_directory(machine);
  WheelCache cache(directory, [&] { progress.waits_for_other_process(directory); });
  std::string text;
  if (line.operands.empty()) {
    text = "Fetched wheels in " + printable(cache.root()) + "\n" + cached_wheels_as_text(cache.all());
  } else if (line.operands.front() == "remove" && line.operands.size() > 1) {
    const std::vector<CachedWheel> wheels = wheels_named({line.operands.begin() + 1, line.operands.end()}, cache);
    text = "Removed\n" + cached_wheels_as_text(wheels);
    try {
      cache.remove(wheels);
    } catch (const FetchError& error) {
      return {ExitStatus::internal_error, "",
              as_lines(failure_message({{"cuda-pathfinder", &error.failure}}, machine.target))};
    }
  } else {
    throw UsageError("Write `cache` to list the fetched wheels, `cache remove <project>...` or `cache remove all`.");
  }
  return {ExitStatus::success, format == Format::json ? json_document(cache_fields(cache)) : text};
}

} // namespace cuda_pathfinder::core
