#include "fetch/cache_listing.hpp"

#include "base/directory_trees.hpp"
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

} // namespace cuda_pathfinder::core
