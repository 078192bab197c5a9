// Any prefix that is not recognised as another kind: a toolkit from NVIDIA's runfile or .deb packages, a
// distribution's /usr, a Spack prefix, or several roots that together form one install.
#pragma once

#include "installs/install.hpp"

namespace cuda_pathfinder::core {

class ToolkitInstall final : public Install {
public:
  using Install::Install;

  [[nodiscard]] std::string_view kind() const override { return "toolkit"; }
  PackageRecord record(const Package& package, FileKind file_kind, const std::string& file,
                       const Version& cuda) override;
  Version release() override;
  std::string install_command(const std::vector<MissingPackage>& missing) override;

protected:
  Strings prefixes(const Package& package, FileKind file_kind) override;

private:
  /// The first MiB of the toolkit's version.json.
  const std::string& manifest();

  std::optional<std::string> manifest_;
  std::optional<Version> release_;
};

/// The version of one entry in the text of a version.json.
Version version_in_manifest(std::string_view text, const std::string& key);

} // namespace cuda_pathfinder::core
