#include "installs/wheels.hpp"

#include "catalog/cuda_majors.hpp"
#include "installs/layout.hpp"
#include "installs/wheel_names.hpp"
#include "installs/wheel_remedy.hpp"

namespace cuda_pathfinder::core {
namespace {

/// Whether a path such as `nvidia/cu13` or `nvidia/cuda_nvrtc` is one that only a toolkit wheel has.
bool is_toolkit_wheel_directory(const std::string& relative) {
  const int major = major_in_wheel_path(relative).major_number();
  for (const Package& package : all_packages()) {
    if (package.versioning != Versioning::cuda_release) {
      continue;
    }
    for (const PerMajorDirectory& directory : package.wheel.per_major_directories) {
      if (major >= directory.since_major && relative == per_major_path(directory, major)) {
        return true;
      }
    }
    if (has(package.wheel.directories, relative)) {
      return true;
    }
  }
  return false;
}

/// Keeps the records that list the file at the size that it has.
void keep_records_that_list(std::vector<PackageRecord>& records, const std::string& file,
                            const std::string& relative_path) {
  const std::string size = std::to_string(Bytes::of_file(file).size());
  const bool is_only_record = records.size() == 1;
  const auto does_not_list_file = [&](const PackageRecord& record) {
    const std::string listing = read_start(record.file, record_size_limit);
    return !(listing.empty() && is_only_record) && sizes_in_record(listing)[relative_path] != size;
  };
  records.erase(std::remove_if(records.begin(), records.end(), does_not_list_file), records.end());
}

class WheelInstall final : public Install {
public:
  using Install::Install;

  [[nodiscard]] const InstallKind& kind() const override { return wheel_install_kind; }

  PackageRecord record(const Package& package, FileKind file_kind, const std::string& file,
                       const Version& cuda) override {
    // The file may have been reached through a link, as in a toolkit tree.
    const std::string own_file = is_within(file, root()) ? file : real_path(file);
    const std::string relative_path = is_within(own_file, root()) ? own_file.substr(root().size() + 1) : file;
    const Version major_in_path = major_in_wheel_path(relative_path);
    std::vector<PackageRecord> owners = possible_owners(package, major_in_path, cuda);
    // There may be several: wheels for two majors can share a directory, and `pip --target` leaves old records behind.
    // A DLL is checked even against a single record, since an older release's DLL has another name and may be left
    // over.
    if (owners.size() > 1 || (machine().target.windows() && file_kind == FileKind::library)) {
      keep_records_that_list(owners, file, relative_path);
    }
    if (owners.size() == 1) {
      return owners.front();
    }
    PackageRecord unowned;
    unowned.cuda = major_in_path;
    if (!major_in_path.known() && package.in_toolkit()) {
      // No record owns this file, and its directory is one that CUDA 11 and 12 share. Assume 12: a file of CUDA 11 has
      // normally been identified by its SONAME already.
      unowned.cuda = {12};
    }
    return unowned;
  }
  Remedy remedy(const std::vector<MissingPackage>& missing) override {
    return wheel_remedy(machine(), records_, missing);
  }

  std::string recorded_owner(const MissingPackage& missing) override {
    const InstalledWheel* wheel = wheel_that_lost(missing, records_, machine().target);
    return wheel != nullptr && !wheel->listing().empty() ? wheel->name : "";
  }

protected:
  Strings prefixes(const Package& package, FileKind /*file_kind*/) override {
    Strings result;
    for (const PerMajorDirectory& directory : package.wheel.per_major_directories) {
      for (const int major : majors_with_directory(directory.parent)) {
        if (major >= directory.since_major) {
          result.push_back(under(root(), per_major_path(directory, major)));
        }
      }
    }
    for (const std::string_view directory : package.wheel.directories) {
      result.push_back(under(root(), directory));
    }
    return result;
  }

private:
  /// The CUDA majors for which `parent` has a directory such as `cu13`, newest first.
  const std::vector<int>& majors_with_directory(std::string_view parent) {
    const auto [entry, is_new] = majors_by_parent_.try_emplace(parent);
    if (is_new) {
      for (const std::string& directory : list_matching(under(root(), parent), {"cu", Placeholder::any_version})) {
        add_unique(entry->second, major_in_wheel_path(name_of(directory)).major_number());
      }
      // If the parent cannot be listed, go on to the known names, so that it is reported as unreadable.
      if (entry->second.empty()) {
        entry->second.push_back(newest_known_major());
      }
    }
    return entry->second;
  }

  /// The CUDA majors that a file's wheel may be built for: the one in its path, or else the known ones and any other in
  /// the name of an installed wheel, such as `nvidia-cudnn-cu14`.
  std::vector<int> possible_majors(const Package& package, const Version& major_in_path) {
    if (major_in_path.known()) {
      return {major_in_path.major_number()};
    }
    std::vector<int> majors;
    for (const CudaMajor& major : cuda_majors()) {
      // A toolkit wheel that has no major in its name always has one in its directory.
      if (!package.in_toolkit() || major.toolkit_wheels_have_suffix) {
        majors.push_back(major.number);
      }
    }
    const std::string prefix = std::string(package.wheel.name) + "-cu";
    for (const InstalledWheel& wheel : records_.all()) {
      if (!package.in_toolkit() && starts_with(wheel.name, prefix) &&
          is_version_text(wheel.name.substr(prefix.size()))) {
        add_unique(majors, Version::parse(wheel.name.substr(prefix.size())).major_number());
      }
    }
    return majors;
  }

  /// The installed wheels that a file of `package` may have come from, given what is known of the file's major.
  std::vector<PackageRecord> possible_owners(const Package& package, const Version& major_in_path,
                                             const Version& cuda) {
    std::vector<PackageRecord> owners;
    const auto add_records = [&](const std::string& name, const Version& built_for) {
      for (const InstalledWheel& wheel : records_.all()) {
        if (wheel.name == name) {
          owners.push_back({wheel.version, built_for, under(wheel.dist_info, "RECORD")});
        }
      }
    };
    if (package.versioning == Versioning::independent) {
      add_records(wheel_name(package, newest_known_major()), {});
      return owners;
    }
    for (const int major : possible_majors(package, major_in_path)) {
      if (cuda.agrees_with({major})) {
        add_records(wheel_name(package, major), {major});
      }
    }
    return owners;
  }

  WheelRecords records_{root()};
  std::map<std::string_view, std::vector<int>> majors_by_parent_;
};

} // namespace

const InstallKind wheel_install_kind = {"wheels", /*is_plain_prefix=*/false, /*is_site_packages=*/true,
                                        create_install<WheelInstall>};

const Strings& top_level_directories() {
  static const Strings names = [] {
    Strings result;
    for (const Package& package : all_packages()) {
      Names paths = package.wheel.directories;
      for (const PerMajorDirectory& directory : package.wheel.per_major_directories) {
        paths.push_back(directory.parent);
      }
      for (const std::string_view path : paths) {
        add_unique(result, std::string(path.substr(0, path.find('/'))));
      }
    }
    return result;
  }();
  return names;
}

bool holds_nvidia_wheels(const std::string& directory) {
  if (!has_any(top_level_directories(),
               [&](const std::string& name) { return is_directory(under(directory, name)); })) {
    return false;
  }
  return looks_like_site(directory) || is_directory(under(directory, "nvidia/cuda_runtime")) ||
         !list_matching(under(directory, "nvidia"), {"cu", Placeholder::any_version}).empty();
}

std::string site_around(const std::string& path) {
  constexpr int deepest_wheel_directory = 6;
  if (holds_nvidia_wheels(path)) {
    return path;
  }
  std::string directory = path;
  std::string child_name; // of the directory that the walk came up from
  for (int depth = 0; depth < deepest_wheel_directory; ++depth) {
    const std::string name = name_of(directory);
    directory = parent_of(directory);
    if (has(top_level_directories(), name)) {
      if (looks_like_site(directory) || is_toolkit_wheel_directory(under(name, child_name)) ||
          (depth == 0 && holds_nvidia_wheels(directory))) {
        return directory;
      }
    }
    child_name = name;
  }
  return ends_with(path, "-packages") ? path : "";
}

} // namespace cuda_pathfinder::core
