// A conda environment. Versions come from the names of the files in conda-meta, which need not be opened.
#pragma once

#include "installs/install.hpp"

namespace cuda_pathfinder::core {

class CondaInstall final : public Install {
public:
  using Install::Install;

  [[nodiscard]] std::string_view kind() const override { return "conda"; }
  PackageRecord record(const Package& package, FileKind file_kind, const std::string& file,
                       const Version& cuda) override;
  Version release() override;
  std::string install_command(const std::vector<MissingPackage>& missing) override;

protected:
  Strings prefixes(const Package& package, FileKind file_kind) override;

private:
  PackageRecord installed(const std::string& name);
  [[nodiscard]] std::string installer() const;

  std::optional<std::map<std::string, PackageRecord>> packages_;
};

/// The name of the conda package that has the missing file; empty if there is none.
std::string conda_package_for(const MissingPackage& missing, const Platform& platform);

} // namespace cuda_pathfinder::core
