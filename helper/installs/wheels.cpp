#include "installs/wheels.hpp"

namespace cuda_pathfinder::core {
namespace {

/// Toolkit wheels have no `-cuNN` from this major on, and share one directory.
constexpr int first_plain_major = 13;
constexpr std::size_t record_size_limit = 4U << 20U;

bool is_toolkit_wheel_directory(const std::string& relative) {
  return std::any_of(catalog().begin(), catalog().end(), [&](const Component& component) {
    return component.package->versioning == Versioning::cuda_release &&
           has(words(component.package->wheel_directories), relative);
  });
}

bool is_site(const std::string& directory) {
  return ends_with(directory, "-packages") || !list_matching(directory, {Placeholder::any_text, ".dist-info"}).empty();
}

/// The major in a path such as `nvidia/cu13/lib`.
Version major_in_wheel_path(std::string_view relative) {
  for (const std::string& part : split(relative, "/")) {
    if (NamePattern{"cu", Placeholder::any_version}.matches(part)) {
      return Version::parse(part.substr(2));
    }
  }
  return {};
}

std::string wheel_requirement(const MissingPackage& want) {
  const Package& package = *want.component->package;
  std::string name = wheel_name(package, want.cuda.known() ? want.cuda.major_number() : first_plain_major);
  if (name.empty() || (want.content == FileKind::static_library && !want.component->archive_in_wheels)) {
    return {};
  }
  if (package.versioning == Versioning::cuda_release && want.cuda.known()) {
    return name + "==" + want.cuda.release().text() + ".*";
  }
  // Only the cuda-toolkit wheel knows which cuBLAS belongs to which release.
  if (package.versioning == Versioning::own_in_toolkit && want.cuda.has_minor() && want.cuda.major_number() >= 12) {
    return "cuda-toolkit[" + std::string(package.name) + "]==" + want.cuda.release().text() + ".*";
  }
  return name;
}

} // namespace

std::string site_around(const std::string& path) {
  static const Strings top_names = words("nvidia cutensor cuquantum nvpl cutlass_library");
  const auto is_here = [&](const std::string& name) { return is_directory(under(path, name)); };
  if (std::any_of(top_names.begin(), top_names.end(), is_here) &&
      (is_site(path) || is_directory(under(path, "nvidia/cu13")) || is_directory(under(path, "nvidia/cuda_runtime")))) {
    return path;
  }
  std::string below;
  std::string directory = path;
  for (int depth = 0; depth < 6; ++depth) {
    const std::string name = name_of(directory);
    directory = parent_of(directory);
    if (has(top_names, name) && (is_site(directory) || is_toolkit_wheel_directory(under(name, below)) ||
                                 (below.empty() && site_around(directory) == directory))) {
      return directory;
    }
    below = name;
  }
  return ends_with(path, "-packages") ? path : std::string();
}

std::string wheel_name(const Package& package, int major) {
  const Strings names = words(package.wheel);
  if (names.empty()) {
    return {};
  }
  if (package.versioning == Versioning::independent || (package.in_toolkit() && major >= first_plain_major)) {
    return names.front();
  }
  return names.back() + "-cu" + std::to_string(major);
}

std::string wheel_library_directory(const Package& package, int major) {
  for (const std::string& base : words(package.wheel_directories)) {
    if (major_in_wheel_path(base).agrees_with({major})) {
      return base + (ends_with(base, "/nvvm") ? "/lib64" : "/lib");
    }
  }
  return {};
}

std::string wheel_requirements(const std::vector<MissingPackage>& wants) {
  Strings requirements;
  for (const MissingPackage& want : wants) {
    const std::string requirement = wheel_requirement(want);
    if (requirement.empty()) {
      return {};
    }
    add_unique(requirements, shell_quote(requirement));
  }
  return join(requirements, " ");
}

std::string size_in_record(std::string_view record, const std::string& relative_path) {
  for (const std::string& line : lines(record)) {
    const Strings fields = split_keeping_empty(replace_all(line, "\"", ""), ",");
    if (fields.size() == 3 && replace_all(trim(fields[0]), "\\", "/") == relative_path) {
      return std::string(trim(fields[2]));
    }
  }
  return {};
}

Strings WheelInstall::bases(const Package& package, FileKind /*content*/) {
  Strings result = words(package.wheel_directories);
  for (std::string& base : result) {
    base = under(root(), base);
  }
  return result;
}

const WheelInstall::Distributions& WheelInstall::distributions() {
  if (!distributions_) {
    distributions_.emplace();
    for (const std::string& entry : list_directory(root())) {
      const std::size_t dash = entry.find('-');
      if (ends_with(entry, ".dist-info") && (starts_with(entry, "nv") || starts_with(entry, "cu"))) {
        (*distributions_)[replace_all(entry.substr(0, dash), "_", "-")][Version::parse(entry.substr(dash + 1))] = entry;
      }
    }
  }
  return *distributions_;
}

PackageRecord WheelInstall::record(const Package& package, FileKind content, const std::string& file,
                                   const Version& cuda) {
  const std::string relative = is_within(file, root()) ? file.substr(root().size() + 1) : file;
  const Version by_path = major_in_wheel_path(relative);
  std::vector<PackageRecord> owners;
  for (const int major : {first_plain_major, 12, 11}) {
    const Version built_for = package.versioning == Versioning::independent ? Version() : Version{major};
    const bool elsewhere = package.in_toolkit() && major >= first_plain_major && !by_path.known();
    const auto found = distributions().find(wheel_name(package, major));
    if (found != distributions().end() && !elsewhere && built_for.agrees_with(by_path) && built_for.agrees_with(cuda) &&
        (built_for.known() || owners.empty())) {
      for (const auto& [version, directory] : found->second) {
        owners.push_back({version, built_for, under(root(), directory + "/RECORD")});
      }
    }
  }
  // Wheels for two majors can share a directory, `pip --target` leaves old records behind, and a DLL may be a
  // leftover under another name. The wheel that lists the file at its size owns it.
  if (owners.size() > 1 || (machine().target.windows() && content == FileKind::library)) {
    const std::string size = std::to_string(Bytes::of_file(file).size());
    const bool alone = owners.size() == 1;
    const auto other = [&](const PackageRecord& owner) {
      const std::string listed = read_start(owner.file, record_size_limit);
      return !(alone && listed.empty()) && size_in_record(listed, relative) != size;
    };
    owners.erase(std::remove_if(owners.begin(), owners.end(), other), owners.end());
  }
  if (owners.size() == 1) {
    return owners.front();
  }
  // CUDA 11 has the same directories as 12, but then a name or a record has told.
  return {{}, by_path.known() || !package.in_toolkit() ? by_path : Version{12}, {}};
}

std::string WheelInstall::installer() const {
  const bool flat = equal_ignoring_case(name_of(parent_of(root())), "lib"); // Lib/site-packages on Windows
  const std::string prefix = parent_of(flat ? parent_of(root()) : parent_of(parent_of(root())));
  const std::string venv = machine().path_variable("VIRTUAL_ENV");
  const bool active = same_file(prefix, venv.empty() ? machine().path_variable("CONDA_PREFIX") : venv);
  const std::string settings = read_start(under(prefix, "pyvenv.cfg"), 1U << 16U);
  const std::string python = under(prefix, flat ? "Scripts/python.exe" : "bin/python");
  if (machine().target != machine().host) {
    const bool arm = machine().target.arch == Arch::aarch64;
    const std::string processor = arm ? "aarch64" : "x86_64";
    const std::string tags = machine().target.windows()
                                 ? std::string(arm ? "win_arm64" : "win_amd64")
                                 : "manylinux_2_28_" + processor + " --platform manylinux_2_25_" + processor +
                                       " --platform manylinux2014_" + processor;
    return "pip install --only-binary=:all: --platform " + tags + " --target " + shell_quote(root());
  }
  if (contains(settings, "\nuv =")) {
    return active ? "uv pip install" : "uv pip install --python " + shell_quote(python);
  }
  if (active || settings.empty()) {
    return active || ends_with(root(), "-packages") ? "pip install" : "pip install --target " + shell_quote(root());
  }
  return shell_quote(python) + " -m pip install";
}

std::string WheelInstall::remedy(const std::vector<MissingPackage>& wants) {
  if (wheel_requirements(wants).empty()) {
    return {};
  }
  const auto pinned = [](const Distributions::value_type& each) {
    return shell_quote(each.first + "==" + each.second.rbegin()->first.text() + ".*");
  };
  std::vector<MissingPackage> absent;
  Strings replaced;
  Strings broken;
  for (const MissingPackage& want : wants) {
    const Package& package = *want.component->package;
    const std::string name = wheel_name(package, want.cuda.known() ? want.cuda.major_number() : first_plain_major);
    const auto found = distributions().find(name);
    // A math wheel is taken to be of the release of the runtime beside it.
    const auto telling = package.versioning != Versioning::own_in_toolkit
                             ? found
                             : distributions().find(wheel_name(package_named("cudart"), want.cuda.major_number()));
    if (found != distributions().end() && (!package.in_toolkit() || telling == distributions().end() ||
                                           telling->second.rbegin()->first.agrees_with(want.cuda))) {
      add_unique(broken, pinned(*found));
    } else {
      absent.push_back(want);
      replaced.push_back(name);
    }
  }
  const std::string command = installer();
  // With --target, pip either leaves the nvidia directory alone or replaces all of it.
  if (contains(command, " --target ")) {
    Strings all = absent.empty() ? Strings() : Strings{wheel_requirements(absent)};
    for (const auto& each : distributions()) {
      if (starts_with(each.first, "nvidia-") && !has(replaced, each.first)) {
        all.push_back(pinned(each));
      }
    }
    return command + " --upgrade " + join(all, " ");
  }
  // pip does nothing for a wheel that it believes to be installed.
  Strings commands;
  if (!broken.empty()) {
    commands.push_back(command + " --force-reinstall --no-deps " + join(broken, " "));
  }
  if (!absent.empty()) {
    commands.push_back(command + " " + wheel_requirements(absent));
  }
  return join(commands, " && ");
}

} // namespace cuda_pathfinder::core
