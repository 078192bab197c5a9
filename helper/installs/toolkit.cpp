#include "installs/toolkit.hpp"

#include "installs/availability.hpp"
#include "installs/header_version.hpp"
#include "installs/toolkit_manifest.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The name of NVIDIA's .deb, without its release. It is the conda package's name, but NVIDIA does not split a
/// package by platform and purpose as conda-forge does.
std::string nvidia_deb_name(const Package& package, const Version& release) {
  if (release.major_number() < 13 && is_one_of(package.name, {"culibos", "nvptxcompiler"})) {
    return package.name == "culibos" ? "cuda-cudart-dev" : "cuda-nvcc";
  }
  std::string name = replace_all(replace_all(package.conda.runtime, "-impl", ""), "-tools", "");
  if (package.conda.development == name + "-dev" && !package.conda.development_has_platform_suffix) {
    name += "-dev";
  }
  return name;
}

class ToolkitInstall final : public Install {
public:
  using Install::Install;

  [[nodiscard]] const InstallKind& kind() const override { return toolkit_install_kind; }

  PackageRecord record(const Package& package, FileKind /*file_kind*/, const std::string& /*file*/,
                       const Version& /*cuda*/) override {
    PackageRecord found;
    if (package.in_toolkit() && !manifest().empty()) {
      found.version = version_in_manifest(manifest(), replace_all(package.conda.runtime, "-", "_"));
      found.file = under(root(), "version.json");
    }
    return found;
  }

  Version release() override {
    if (!release_) {
      release_ = version_in_manifest(manifest(), "cuda").release();
      const Package& runtime = package_named("cudart");
      for (const std::string& directory : directories(runtime, FileKind::header)) {
        if (!release_->known()) {
          release_ = header_version(runtime.version_header, directory);
        }
      }
    }
    return *release_;
  }

  Remedy remedy(const std::vector<MissingPackage>& missing) override {
    const std::string dpkg_records = machine().sysroot + "/var/lib/dpkg/info";
    const std::string release_suffix = "-" + replace_all(release().text(), ".", "-");
    const bool from_distribution = root() == machine().sysroot + "/usr" && is_directory(dpkg_records);
    const bool from_nvidia_debs =
        starts_with(root(), machine().sysroot + "/usr/local/cuda") && release().has_minor() &&
        !list_matching(dpkg_records, {"cuda-", Placeholder::any_text, release_suffix, ".list"}).empty();
    if (!from_distribution && !from_nvidia_debs) {
      return {};
    }
    Strings names;
    for (const MissingPackage& each : missing) {
      const Package& package = *each.component->package;
      if (!package.in_toolkit() || !release().agrees_with(each.cuda) || !is_shipped(each)) {
        return {};
      }
      if (from_nvidia_debs) {
        add_unique(names, nvidia_deb_name(package, release()) + release_suffix);
      } else if (package.name == "cupti") {
        add_unique(names, "libcupti-dev");
      } else {
        add_unique(names, "nvidia-cuda-toolkit");
      }
    }
    // apt does nothing for a package that it believes to be installed.
    const bool is_installed =
        has_any(names, [&](const std::string& name) { return is_file(under(dpkg_records, name + ".list")); });
    return {(from_nvidia_debs && is_installed ? "sudo apt install --reinstall " : "sudo apt install ") +
            join(names, " ")};
  }

protected:
  Strings prefixes(const Package& package, FileKind file_kind) override {
    Strings result;
    for (const std::string& each : roots()) {
      add_all_unique(result, toolkit_prefixes(each, package, file_kind));
    }
    return result;
  }

private:
  /// The first MiB of the toolkit's version.json.
  const std::string& manifest() {
    if (!manifest_) {
      manifest_ = read_start(under(root(), "version.json"), 1U << 20U);
    }
    return *manifest_;
  }

  std::optional<std::string> manifest_;
  std::optional<Version> release_;
};

} // namespace

const InstallKind toolkit_install_kind = {"toolkit", /*is_plain_prefix=*/true, /*is_site_packages=*/false,
                                          create_install<ToolkitInstall>};

} // namespace cuda_pathfinder::core
