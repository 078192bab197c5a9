// NVIDIA's wheels in one site-packages directory.
#pragma once

#include "installs/install.hpp"

namespace cuda_pathfinder::core {

class WheelInstall final : public Install {
public:
  WheelInstall(const Machine& machine, const std::string& site) : Install(machine, {site}) {}

  [[nodiscard]] std::string_view kind() const override { return "wheels"; }
  PackageRecord record(const Package& package, FileKind content, const std::string& file, const Version& cuda) override;
  std::string remedy(const std::vector<MissingPackage>& wants) override;

protected:
  Strings bases(const Package& package, FileKind content) override;

private:
  /// By name and version, their .dist-info directories.
  using Distributions = std::map<std::string, std::map<Version, std::string>>;

  const Distributions& distributions();
  [[nodiscard]] std::string installer() const;

  std::optional<Distributions> distributions_;
};

/// The site-packages directory that `path` is, or lies in as part of NVIDIA's wheels; empty where there is none.
std::string site_around(const std::string& path);
/// The distribution's name for a CUDA major; empty where NVIDIA publishes none.
std::string wheel_name(const Package& package, int major);
/// Where the wheel for a CUDA major keeps a library, below site-packages.
std::string wheel_library_directory(const Package& package, int major);
/// pip's arguments for `wants`; empty where wheels do not hold them all.
std::string wheel_requirements(const std::vector<MissingPackage>& wants);
/// The size that the text of a wheel's RECORD gives a file; empty where it does not list it.
std::string size_in_record(std::string_view record, const std::string& relative_path);

} // namespace cuda_pathfinder::core
