#include "installs/conda.hpp"

#include "installs/availability.hpp"
#include "installs/conda_command.hpp"
#include "installs/layout.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The current name of the package with the headers, or of that with the libraries or tools. Then its older name.
Strings conda_names(const CondaPackaging& conda, bool with_headers, const Platform& platform) {
  const std::string suffix =
      with_headers && conda.development_has_platform_suffix ? "_" + conda_platform(platform) : "";
  Strings names;
  for (const std::string_view name :
       with_headers ? Names{conda.development, conda.older_development} : Names{conda.runtime, conda.older_runtime}) {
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

class CondaInstall final : public Install {
public:
  using Install::Install;

  [[nodiscard]] const InstallKind& kind() const override { return conda_install_kind; }

  PackageRecord record(const Package& package, FileKind file_kind, const std::string& /*file*/,
                       const Version& /*cuda*/) override {
    for (const std::string& name : conda_names(package.conda, file_kind == FileKind::header, machine().target)) {
      if (PackageRecord found = installed(name); found.version.known()) {
        return found;
      }
    }
    return {};
  }

  Version release() override {
    Version version = installed("cuda-version").version;
    if (!version.known()) {
      version = installed("cudatoolkit").version;
    }
    return version.release();
  }

  Remedy remedy(const std::vector<MissingPackage>& missing) override {
    // No installer may change our cache.
    if (name_of(root()) == "files" && is_file(under(parent_of(root()), cached_file_list))) {
      return {"cuda-pathfinder cache remove cuda-nvcc-tools"};
    }
    Strings specifications;
    Version cuda = release();
    bool must_reinstall = false;
    bool must_add = false;
    for (const MissingPackage& each : missing) {
      const Package& package = *each.component->package;
      const std::string name = conda_package_for(each, machine().target);
      if (name.empty()) {
        return {};
      }
      if (!cuda.known() || (package.in_toolkit() ? !cuda.agrees_with(each.cuda) : !cuda.has_same_major_as(each.cuda))) {
        cuda = each.cuda;
      }
      const bool pin_release = package.versioning == Versioning::cuda_release && each.cuda.known();
      const std::string pin = pin_release ? "=" + each.cuda.release().text() : "";
      const Version present = installed(name).version;
      if (!each.is_only_kept && has_lost(each, name)) {
        must_reinstall = true;
        add_unique(specifications, name + pin);
        // The file may belong to the run-time package below this one, or to the one for the target's directory.
        if (each.file_kind == FileKind::library) {
          add_unique(specifications, std::string(package.conda.runtime) + pin);
        }
        for (const std::string& owner :
             {name, each.file_kind == FileKind::library ? std::string(package.conda.runtime) : name}) {
          if (const std::string for_target = owner + "_" + conda_platform(machine().target);
              installed(for_target).version.known()) {
            add_unique(specifications, for_target + pin);
          }
        }
      } else {
        must_add = true;
        const bool is_too_old = present.known() && !package.in_toolkit() && !each.component->first_version.known();
        add_unique(specifications, is_too_old ? shell_quote(name + ">" + present.text())
                                              : conda_specification_for(each, machine().target) + pin);
      }
    }
    if (cuda.known()) {
      specifications.push_back("cuda-version=" + cuda.release().text());
    }
    if (is_pixi_environment(root())) {
      return {must_add ? pixi_command("add", root()) + " " + join(specifications, " ")
                       : pixi_command("reinstall", root())};
    }
    return {conda_install_command(machine(), root()) + (must_reinstall ? " --force-reinstall " : " ") +
            join(specifications, " ")};
  }

protected:
  Strings prefixes(const Package& package, FileKind file_kind) override {
    return toolkit_prefixes(machine().target.windows() ? under(root(), "Library") : root(), package, file_kind);
  }

private:
  PackageRecord installed(const std::string& name) {
    if (!packages_) {
      packages_ = read_conda_meta(under(root(), "conda-meta"));
    }
    const auto found = packages_->find(name);
    return found == packages_->end() ? PackageRecord() : found->second;
  }

  /// Whether the package `name` is installed in the right release, and once had the missing file.
  bool has_lost(const MissingPackage& missing, const std::string& name) {
    constexpr std::size_t size_limit = 16U << 20U;
    const Package& package = *missing.component->package;
    const PackageRecord present = installed(name);
    if (!present.version.known() || (package.in_toolkit() && !release().agrees_with(missing.cuda)) ||
        (package.versioning == Versioning::cuda_release && !present.version.agrees_with(missing.cuda))) {
      return false;
    }
    // The toolkit's files are the same throughout a release, but a product may be too old to have one.
    const PackageRecord owner = record(package, missing.file_kind, {}, {});
    const std::string listing = read_start(owner.file, size_limit);
    return package.in_toolkit() || listing.empty() || record_lists(listing, missing, machine().target);
  }

  std::optional<std::map<std::string, PackageRecord>> packages_;
};

} // namespace

const InstallKind conda_install_kind = {"conda", /*is_plain_prefix=*/false, /*is_site_packages=*/false,
                                        create_install<CondaInstall>};

std::string conda_platform(const Platform& platform) {
  if (platform.windows()) {
    return platform.arch == Arch::aarch64 ? "win-arm64" : "win-64";
  }
  return platform.arch == Arch::x86_64 ? "linux-64" : platform.text();
}

std::string conda_package_for(const MissingPackage& missing, const Platform& platform) {
  const CondaPackaging& conda = missing.component->package->conda;
  if (!is_on_conda_forge(missing, platform)) {
    return {};
  }
  if (missing.file_kind == FileKind::static_library && conda.runtime != conda.development) {
    return std::string(conda.runtime) + "-static";
  }
  // A library is of no use to a build without its headers, and the package with the headers depends on it.
  const bool has_no_headers = missing.file_kind == FileKind::tool || missing.file_kind == FileKind::bitcode;
  const Strings names = conda_names(conda, !has_no_headers, platform);
  if (names.empty()) {
    return {};
  }
  const bool use_older_name = missing.cuda.has_minor() && missing.cuda < conda.renamed_in;
  return use_older_name ? names.back() : names.front();
}

std::string conda_specification_for(const MissingPackage& missing, const Platform& platform) {
  const std::string name = conda_package_for(missing, platform);
  const Version& first = missing.component->first_version;
  return name.empty() || !first.known() ? name : shell_quote(name + ">=" + first.text());
}

} // namespace cuda_pathfinder::core
