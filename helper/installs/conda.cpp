#include "installs/conda.hpp"

namespace cuda_pathfinder::core {
namespace {

/// conda's name for a platform, such as `linux-64`.
std::string conda_platform(const Platform& platform) {
  if (platform.windows()) {
    return platform.arch == Arch::aarch64 ? "win-arm64" : "win-64";
  }
  return platform.arch == Arch::x86_64 ? "linux-64" : platform.text();
}

/// The current name of the package with the libraries or tools, then its older name if it has one.
Strings runtime_names(const CondaPackaging& conda) {
  Strings names;
  for (const std::string_view name : {conda.runtime, conda.older_runtime}) {
    if (!name.empty()) {
      names.emplace_back(name);
    }
  }
  return names;
}

/// The same for the package with the headers.
Strings development_names(const CondaPackaging& conda, const Platform& platform) {
  const std::string suffix = conda.development_has_platform_suffix ? "_" + conda_platform(platform) : "";
  Strings names;
  for (const std::string_view name : {conda.development, conda.older_development}) {
    if (!name.empty()) {
      names.push_back(std::string(name) + suffix);
    }
  }
  return names;
}

/// The files in conda-meta are named `<package>-<version>-<build>.json`.
std::map<std::string, PackageRecord> read_conda_meta(const std::string& directory) {
  std::map<std::string, PackageRecord> packages;
  for (const std::string& name : list_directory(directory)) {
    const std::size_t before_build = name.rfind('-');
    if (!ends_with(name, ".json") || before_build == std::string::npos || before_build == 0) {
      continue;
    }
    if (const std::size_t before_version = name.rfind('-', before_build - 1); before_version != std::string::npos) {
      PackageRecord& record = packages[name.substr(0, before_version)];
      record.version = Version::parse(name.substr(before_version + 1));
      record.file = under(directory, name);
    }
  }
  return packages;
}

bool is_conda_prefix(const std::string& directory) { return is_directory(under(directory, "conda-meta")); }

class CondaInstall final : public Install {
public:
  using Install::Install;

  [[nodiscard]] const InstallKind& kind() const override { return conda_install_kind; }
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

} // namespace

const InstallKind conda_install_kind = {"conda", /*is_plain_prefix=*/false, /*is_site_packages=*/false, is_conda_prefix,
                                        create_install<CondaInstall>};

std::string conda_program(const Machine& machine) {
  std::string program = "conda";
  if (machine.variable("CONDA_EXE").empty() && !machine.variable("MAMBA_EXE").empty()) {
    program = name_of(machine.path_variable("MAMBA_EXE"));
  }
  return program;
}

std::string conda_package_for(const MissingPackage& missing, const Platform& platform) {
  const CondaPackaging& conda = missing.component->package->conda;
  if (missing.file_kind == FileKind::static_library && conda.runtime != conda.development) {
    return std::string(conda.runtime) + "-static";
  }
  // A library is of no use to a build without its headers, and the package with the headers depends on it.
  const bool has_no_headers = missing.file_kind == FileKind::tool || missing.file_kind == FileKind::bitcode;
  const Strings names = has_no_headers ? runtime_names(conda) : development_names(conda, platform);
  if (names.empty()) {
    return {};
  }
  const bool use_older_name = missing.cuda.has_minor() && missing.cuda < Version{12, 2};
  return use_older_name ? names.back() : names.front();
}

Strings CondaInstall::prefixes(const Package& package, FileKind file_kind) {
  return toolkit_prefixes(machine().target.windows() ? under(root(), "Library") : root(), package, file_kind);
}

PackageRecord CondaInstall::installed(const std::string& name) {
  if (!packages_) {
    packages_ = read_conda_meta(under(root(), "conda-meta"));
  }
  const auto found = packages_->find(name);
  return found == packages_->end() ? PackageRecord() : found->second;
}

Version CondaInstall::release() {
  Version version = installed("cuda-version").version;
  if (!version.known()) {
    version = installed("cudatoolkit").version;
  }
  return version.release();
}

PackageRecord CondaInstall::record(const Package& package, FileKind file_kind, const std::string& /*file*/,
                                   const Version& /*cuda*/) {
  const Strings names =
      file_kind == FileKind::header ? development_names(package.conda, machine().target) : runtime_names(package.conda);
  for (const std::string& name : names) {
    if (PackageRecord found = installed(name); found.version.known()) {
      return found;
    }
  }
  return {};
}

std::string CondaInstall::installer() const {
  std::string command = conda_program(machine()) + " install -c conda-forge";
  if (!same_file(root(), machine().path_variable("CONDA_PREFIX"))) {
    command += " -p " + shell_quote(root());
  }
  return command;
}

std::string CondaInstall::install_command(const std::vector<MissingPackage>& missing) {
  Strings specifications;
  Version cuda = release();
  bool must_reinstall = false;
  for (const MissingPackage& each : missing) {
    const Package& package = *each.component->package;
    const std::string name = conda_package_for(each, machine().target);
    if (name.empty()) {
      return {};
    }
    if (!cuda.known() || !cuda.agrees_with(each.cuda.first(1))) {
      cuda = each.cuda;
    }
    const bool pin_release = package.versioning == Versioning::cuda_release && each.cuda.known();
    const std::string pin = pin_release ? "=" + each.cuda.release().text() : "";
    add_unique(specifications, name + pin);

    const Version present = installed(name).version;
    if (present.known() && (!pin_release || present.agrees_with(each.cuda))) {
      // The package is installed and has lost a file. A library belongs to the run-time package below it.
      must_reinstall = true;
      if (each.file_kind == FileKind::library) {
        add_unique(specifications, std::string(package.conda.runtime) + pin);
      }
    }
  }
  if (cuda.known()) {
    specifications.push_back("cuda-version=" + cuda.release().text());
  }
  return installer() + (must_reinstall ? " --force-reinstall " : " ") + join(specifications, " ");
}

} // namespace cuda_pathfinder::core
