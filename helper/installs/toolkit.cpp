#include "installs/toolkit.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The text after `"key" :`.
std::string_view after_key(std::string_view text, const std::string& key) {
  const std::string quoted = "\"" + key + "\"";
  for (std::size_t at = text.find(quoted); at != std::string_view::npos; at = text.find(quoted, at + 1)) {
    if (const std::string_view rest = trim(text.substr(at + quoted.size())); starts_with(rest, ":")) {
      return trim(rest.substr(1));
    }
  }
  return {};
}

} // namespace

Version version_in_manifest(std::string_view text, const std::string& key) {
  const std::string_view entry = after_key(text, key);
  const std::string_view value = after_key(entry.substr(0, entry.find('}')), "version");
  return starts_with(entry, "{") && starts_with(value, "\"") ? Version::parse(value.substr(1)) : Version();
}

Strings ToolkitInstall::bases(const Package& package, FileKind content) {
  Strings result;
  for (const std::string& each : roots()) {
    add_all_unique(result, toolkit_bases(each, package, content));
  }
  return result;
}

const std::string& ToolkitInstall::manifest() {
  return manifest_ ? *manifest_ : manifest_.emplace(read_start(under(root(), "version.json"), 1U << 20U));
}

PackageRecord ToolkitInstall::record(const Package& package, FileKind /*content*/, const std::string& /*file*/,
                                     const Version& /*cuda*/) {
  if (!package.in_toolkit() || manifest().empty()) {
    return {};
  }
  return {version_in_manifest(manifest(), replace_all(package.conda, "-", "_")), {}, under(root(), "version.json")};
}

Version ToolkitInstall::release() {
  if (!release_) {
    release_ = version_in_manifest(manifest(), "cuda").release();
    const Package& runtime = package_named("cudart");
    for (const std::string& directory : directories(runtime, FileKind::header)) {
      release_ = release_->known() ? *release_ : header_version(runtime, directory);
    }
  }
  return *release_;
}

std::string ToolkitInstall::remedy(const std::vector<MissingPackage>& wants) {
  const std::string debs = machine().sysroot + "/var/lib/dpkg/info";
  const std::string suffix = "-" + replace_all(release().text(), ".", "-");
  const bool distribution = root() == machine().sysroot + "/usr" && is_directory(debs);
  const bool nvidia = starts_with(root(), machine().sysroot + "/usr/local/cuda") && release().has_minor() &&
                      !list_matching(debs, {"cuda-", Placeholder::any_text, suffix, ".list"}).empty();
  Strings names;
  for (const MissingPackage& want : wants) {
    const Package& package = *want.component->package;
    if (!package.in_toolkit() || package.conda.empty() || !release().agrees_with(want.cuda) ||
        (!distribution && !nvidia)) {
      return {};
    }
    if (distribution) {
      add_unique(names, package.name == "cupti" ? "libcupti-dev" : "nvidia-cuda-toolkit");
    } else {
      // NVIDIA's debs are named as the conda packages are, without their splits by platform and purpose.
      const std::string name = replace_all(replace_all(package.conda, "-impl", ""), "-tools", "");
      add_unique(names, (package.conda_headers == name + "-dev" ? name + "-dev" : name) + suffix);
    }
  }
  return "sudo apt install " + join(names, " ");
}

} // namespace cuda_pathfinder::core
