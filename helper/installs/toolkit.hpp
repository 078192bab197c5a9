// Any other prefix: NVIDIA's runfile and debs, a distribution's /usr, Spack, or several roots that form one install.
#pragma once

#include "installs/install.hpp"

namespace cuda_pathfinder::core {

class ToolkitInstall final : public Install {
public:
  using Install::Install;

  [[nodiscard]] std::string_view kind() const override { return "toolkit"; }
  PackageRecord record(const Package& package, FileKind content, const std::string& file, const Version& cuda) override;
  Version release() override;
  std::string remedy(const std::vector<MissingPackage>& wants) override;

protected:
  Strings bases(const Package& package, FileKind content) override;

private:
  const std::string& manifest();

  std::optional<std::string> manifest_;
  std::optional<Version> release_;
};

/// The version of one entry in the text of a version.json, of which at most 1 MiB is read.
Version version_in_manifest(std::string_view text, const std::string& key);

} // namespace cuda_pathfinder::core
