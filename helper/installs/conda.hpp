// A conda environment. Versions come from the file names in conda-meta; no record is opened.
#pragma once

#include "installs/install.hpp"

namespace cuda_pathfinder::core {

class CondaInstall final : public Install {
public:
  CondaInstall(const Machine& machine, const std::string& prefix) : Install(machine, {prefix}) {}

  [[nodiscard]] std::string_view kind() const override { return "conda"; }
  PackageRecord record(const Package& package, FileKind content, const std::string& file, const Version& cuda) override;
  Version release() override;
  std::string remedy(const std::vector<MissingPackage>& wants) override;

protected:
  Strings bases(const Package& package, FileKind content) override;

private:
  PackageRecord installed(const std::string& name);

  std::optional<std::map<std::string, PackageRecord>> packages_;
};

/// The conda package that brings what is wanted; empty where there is none.
std::string conda_package(const MissingPackage& want, const Platform& platform);

} // namespace cuda_pathfinder::core
