// NVIDIA's wheels in one site-packages directory.
#pragma once

#include "installs/install.hpp"

namespace cuda_pathfinder::core {

class WheelInstall final : public Install {
public:
  using Install::Install;

  [[nodiscard]] std::string_view kind() const override { return "wheels"; }
  PackageRecord record(const Package& package, FileKind file_kind, const std::string& file,
                       const Version& cuda) override;
  std::string install_command(const std::vector<MissingPackage>& missing) override;

protected:
  Strings prefixes(const Package& package, FileKind file_kind) override;

private:
  /// The .dist-info directories of one wheel, by version. `pip --target` leaves those of old versions behind.
  using WheelRecords = std::map<Version, std::string>;

  /// NVIDIA's wheels in this directory, by name.
  const std::map<std::string, WheelRecords>& installed_wheels();
  /// The newest installed version of a wheel, if it is installed.
  std::optional<Version> installed_version(const std::string& name);
  /// The CUDA majors that a wheel in this directory may be built for, newest first.
  const std::vector<int>& possible_majors();
  std::vector<PackageRecord> possible_owners(const Package& package, const Version& major_in_path, const Version& cuda);
  bool is_installed_but_incomplete(const MissingPackage& missing);
  std::string pinned_requirement(const std::string& name);

  std::optional<std::map<std::string, WheelRecords>> installed_wheels_;
  std::vector<int> possible_majors_;
};

/// If `path` is a site-packages directory, or is inside NVIDIA's wheels in one, that directory. Otherwise empty.
std::string site_around(const std::string& path);
/// The size that the text of a wheel's RECORD gives for a file; empty if it does not list the file.
std::string size_in_record(std::string_view record, const std::string& relative_path);

} // namespace cuda_pathfinder::core
