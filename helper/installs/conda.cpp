#include "installs/conda.hpp"

namespace cuda_pathfinder::core {
namespace {

Strings conda_names(std::string_view names, const Platform& platform) {
  const std::string system = platform.windows() ? "win-" : "linux-";
  std::string processor = platform.arch == Arch::x86_64 ? "64" : platform.text().substr(platform.text().find('-') + 1);
  processor = platform.windows() && platform.arch == Arch::aarch64 ? "arm64" : processor;
  return words(replace_all(names, "{subdir}", system + processor));
}

} // namespace

std::string conda_package(const MissingPackage& want, const Platform& platform) {
  const Package& package = *want.component->package;
  const bool runs = want.content == FileKind::tool || want.content == FileKind::bitcode;
  if (want.content == FileKind::static_library && package.conda != package.conda_headers) {
    return conda_names(package.conda, platform).front() + "-static";
  }
  const Strings names = conda_names(runs ? package.conda : package.conda_headers, platform);
  if (names.empty()) {
    return {};
  }
  // The packages were split up until 12.2.
  return want.cuda.has_minor() && want.cuda < Version{12, 2} ? names.back() : names.front();
}

Strings CondaInstall::bases(const Package& package, FileKind content) {
  return toolkit_bases(machine().target.windows() ? under(root(), "Library") : root(), package, content);
}

PackageRecord CondaInstall::installed(const std::string& name) {
  if (!packages_) {
    packages_.emplace();
    const std::string directory = under(root(), "conda-meta");
    for (const std::string& entry : list_directory(directory)) { // <name>-<version>-<build>.json
      const std::size_t build = entry.rfind('-');
      const std::size_t version =
          build == std::string::npos || build == 0 ? std::string::npos : entry.rfind('-', build - 1);
      if (version != std::string::npos && ends_with(entry, ".json")) {
        (*packages_)[entry.substr(0, version)] = {
            Version::parse(entry.substr(version + 1)), {}, under(directory, entry)};
      }
    }
  }
  const auto found = packages_->find(name);
  return found == packages_->end() ? PackageRecord() : found->second;
}

Version CondaInstall::release() {
  const Version version = installed("cuda-version").version;
  return (version.known() ? version : installed("cudatoolkit").version).release();
}

PackageRecord CondaInstall::record(const Package& package, FileKind content, const std::string& /*file*/,
                                   const Version& /*cuda*/) {
  for (const std::string& name :
       conda_names(content == FileKind::header ? package.conda_headers : package.conda, machine().target)) {
    if (PackageRecord found = installed(name); found.version.known()) {
      return found;
    }
  }
  return {};
}

std::string CondaInstall::remedy(const std::vector<MissingPackage>& wants) {
  Strings specifications;
  Version cuda = release();
  bool repair = false;
  for (const MissingPackage& want : wants) {
    const std::string name = conda_package(want, machine().target);
    if (name.empty()) {
      return {};
    }
    const bool by_release = want.component->package->versioning == Versioning::cuda_release && want.cuda.known();
    cuda = cuda.known() && cuda.agrees_with(want.cuda.first(1)) ? cuda : want.cuda;
    // A lost file may belong to the run-time package that the wanted one depends on.
    Strings names{name};
    if (const Version present = installed(name).version;
        present.known() && (!by_release || present.agrees_with(want.cuda))) {
      repair = true;
      if (want.content == FileKind::library) {
        add_unique(names, conda_names(want.component->package->conda, machine().target).front());
      }
    }
    for (const std::string& each : names) {
      add_unique(specifications, by_release ? each + "=" + want.cuda.release().text() : each);
    }
  }
  if (cuda.known()) {
    specifications.push_back("cuda-version=" + cuda.release().text());
  }
  const std::string mamba = name_of(machine().path_variable("MAMBA_EXE"));
  std::string command = machine().variable("CONDA_EXE").empty() && !mamba.empty() ? mamba : "conda";
  command += " install -c conda-forge";
  if (!same_file(root(), machine().path_variable("CONDA_PREFIX"))) {
    command += " -p " + shell_quote(root());
  }
  return command + (repair ? " --force-reinstall " : " ") + join(specifications, " ");
}

} // namespace cuda_pathfinder::core
