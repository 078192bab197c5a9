#include "fetch/cache_listing.hpp"

#include "base/directory_trees.hpp"
#include "base/usage_error.hpp"
#include "installs/wheel_records.hpp"
#include "messages/layout.hpp"

namespace cuda_pathfinder::core {

std::string cached_wheels_as_text(const std::vector<CachedWheel>& wheels) {
  std::vector<Strings> rows;
  std::uint64_t total = 0;
  for (const CachedWheel& wheel : wheels) {
    const std::uint64_t size = size_of_directory(wheel.files());
    total += size;
    rows.push_back({wheel.pin.name, wheel.pin.version, wheel.platform.text(), describe_size(size)});
  }
  if (rows.empty()) {
    return "  none\n";
  }
  rows.push_back({"in all", "", "", describe_size(total)});
  return as_table(rows, "  ");
}

JsonFields cache_fields(const WheelCache& cache) {
  Strings wheels;
  std::uint64_t total = 0;
  for (const CachedWheel& wheel : cache.all()) {
    const std::uint64_t size = size_of_directory(wheel.files());
    total += size;
    wheels.push_back(json_object({{"name", json_string(wheel.pin.name)},
                                  {"version", json_string(wheel.pin.version)},
                                  {"platform", json_string(wheel.platform.text())},
                                  {"bytes", std::to_string(size)}}));
  }
  return {{"directory", json_string_or_null(cache.root())},
          {"bytes", std::to_string(total)},
          {"wheels", json_array(wheels)}};
}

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
    if (!has_any(all, [&](const CachedWheel& wheel) { return is_called(wheel, name); })) {
      throw UsageError("The cache has no wheel \"" + name + "\". `cuda-pathfinder cache` lists what it has.");
    }
  }
  return all_where(all, [&](const CachedWheel& wheel) {
    return has_any(names, [&](const std::string& name) { return is_called(wheel, name); });
  });
}

} // namespace cuda_pathfinder::core
