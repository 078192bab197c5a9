#include "installs/wheel_records.hpp"

namespace cuda_pathfinder::core {

std::string normal_project_name(std::string_view name) {
  return replace_all(replace_all(lower(name), "_", "-"), ".", "-");
}

Strings parse_pinned_requirements(std::string_view metadata) {
  constexpr std::string_view field = "requires-dist:";
  Strings names;
  for (const std::string& line : lines(metadata)) { // Requires-Dist: <name>[<extras>]==<version>; <condition>
    if (!starts_with(lower(line), field)) {
      continue;
    }
    const std::size_t condition = std::min(line.find(';'), line.size());
    const std::string requirement = line.substr(field.size(), condition - field.size());
    const Strings parts = split(requirement, " \t[(=<>!~,");
    if (!parts.empty() && contains(requirement, "==") && !contains(line.substr(condition), "extra")) {
      add_unique(names, normal_project_name(parts.front()));
    }
  }
  return names;
}

std::string InstalledWheel::listing() const { return read_start(under(dist_info, "RECORD"), record_size_limit); }

std::string InstalledWheel::metadata() const {
  constexpr std::size_t metadata_size_limit = 256U << 10U;
  return read_start(under(dist_info, "METADATA"), metadata_size_limit);
}

Strings InstalledWheel::pinned_requirements() const { return parse_pinned_requirements(metadata()); }

const std::vector<InstalledWheel>& WheelRecords::all() {
  if (wheels_) {
    return *wheels_;
  }
  wheels_.emplace();
  for (const std::string& entry : list_directory(site_)) { // <name>-<version>.dist-info
    if (ends_with(entry, ".dist-info")) {
      const std::size_t dash = entry.find('-');
      wheels_->push_back({normal_project_name(entry.substr(0, dash)),
                          Version::parse(std::string_view(entry).substr(dash + 1)), under(site_, entry)});
    }
  }
  return *wheels_;
}

const InstalledWheel* WheelRecords::find(const std::string& name) {
  const InstalledWheel* newest = nullptr;
  for (const InstalledWheel& wheel : all()) {
    if (wheel.name == name && (newest == nullptr || newest->version < wheel.version)) {
      newest = &wheel;
    }
  }
  return newest;
}

} // namespace cuda_pathfinder::core
