// What the .dist-info directories of one site-packages directory say.
#pragma once

#include "base/files.hpp"
#include "base/version.hpp"

namespace cuda_pathfinder::core {

struct InstalledWheel {
  std::string name;
  Version version;
  std::string dist_info; ///< the path of its directory of records

  /// Its RECORD, which lists its files.
  [[nodiscard]] std::string listing() const;
  /// The start of its METADATA.
  [[nodiscard]] std::string metadata() const;
  /// The names of the projects that it requires at one version or release, whatever extras it is installed with.
  [[nodiscard]] Strings pinned_requirements() const;
};

class WheelRecords {
public:
  explicit WheelRecords(std::string site) : site_(std::move(site)) {}

  /// One wheel may be there in several versions, since `pip --target` leaves old records behind.
  const std::vector<InstalledWheel>& all();
  /// The newest installed version of a wheel; null if there is none.
  const InstalledWheel* find(const std::string& name);
  [[nodiscard]] const std::string& site() const { return site_; }

private:
  std::string site_;
  std::optional<std::vector<InstalledWheel>> wheels_;
};

constexpr std::size_t record_size_limit = 4U << 20U;

/// The one spelling of a project's name, in lower case and with hyphens.
std::string normal_project_name(std::string_view name);

/// The names that the text of a METADATA file requires with `==`, apart from those of its extras.
Strings parse_pinned_requirements(std::string_view metadata);

} // namespace cuda_pathfinder::core
