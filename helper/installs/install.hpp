// One install of NVIDIA's files. Each kind of install is a subclass, which says where its files are, what its
// package manager has recorded about them, and which command adds a package to it.
#pragma once

#include "base/files.hpp"
#include "base/machine.hpp"
#include "catalog/catalog.hpp"

namespace cuda_pathfinder::core {

/// What an install's package manager has recorded about a package.
struct PackageRecord {
  Version version;
  Version cuda;     ///< the CUDA major that the package was built for, if the record tells
  std::string file; ///< a file that changes or disappears when the package is upgraded
};

/// A file that an install lacks, and the CUDA release that it is needed for.
struct MissingPackage {
  const Component* component;
  FileKind file_kind;
  Version cuda;
  bool is_only_kept = false; ///< the install has it in that release, and a command names it so that it stays
};

/// How to add packages to one install.
struct Remedy {
  std::string text{};     ///< empty if there is no way
  bool is_command = true; ///< for a shell; if not, the text says what to change
  Strings breaks{};       ///< a sentence for each other package whose requirement that would break

  [[nodiscard]] bool exists() const { return !text.empty(); }
};

/// The CUDA major that a directory such as `12`, `13.0` or `13.0/x64` is named after.
Version major_of_directory(const std::string& directory);

class Install;

/// What is the same for all installs of one kind. installs.cpp has the list of kinds.
struct InstallKind {
  /// As `doctor` and JSON show it.
  std::string_view name;
  /// No package manager owns the root. It may share its files with other prefixes, through links or as one of a list.
  bool is_plain_prefix;
  /// The root is a site-packages directory. Unlike other installs, it may hold several CUDA majors side by side.
  bool is_site_packages;
  std::unique_ptr<Install> (*create)(const Machine& machine, const Strings& roots);
};

/// InstallKind::create for a subclass of Install.
template <class Subclass> std::unique_ptr<Install> create_install(const Machine& machine, const Strings& roots) {
  return std::make_unique<Subclass>(machine, roots);
}

class Install {
public:
  Install(const Machine& machine, Strings roots) : machine_(machine), roots_(std::move(roots)) {}
  Install(const Install&) = delete;
  Install& operator=(const Install&) = delete;
  virtual ~Install() = default;

  [[nodiscard]] virtual const InstallKind& kind() const = 0;
  /// The record of the package that owns `file`. `cuda` is what is known about the file already.
  virtual PackageRecord record(const Package& package, FileKind file_kind, const std::string& file,
                               const Version& cuda) = 0;
  /// The CUDA release of the install as a whole, if it has one.
  virtual Version release() { return {}; }
  virtual Remedy remedy(const std::vector<MissingPackage>& missing) = 0;
  /// The name of the package that is recorded as installed here and as holding the file; empty if there is none.
  virtual std::string recorded_owner(const MissingPackage& /*missing*/) { return {}; }

  /// Most installs have one root. Nix and the HPC SDK spread one over several.
  [[nodiscard]] const Strings& roots() const { return roots_; }
  [[nodiscard]] const std::string& root() const { return roots_.front(); }
  /// The existing directories that may hold a package's files of one kind, best first and with links resolved.
  const Strings& directories(const Package& package, FileKind file_kind);
  /// The directories that directories() could not look into.
  [[nodiscard]] const Strings& unreadable_directories() const { return unreadable_directories_; }

protected:
  /// The directories that may hold a package's `lib`, `include` and `bin`, best first. They need not exist.
  virtual Strings prefixes(const Package& package, FileKind file_kind) = 0;
  /// prefixes() for a root that is laid out like NVIDIA's toolkit.
  Strings toolkit_prefixes(const std::string& root, const Package& package, FileKind file_kind);
  [[nodiscard]] const Machine& machine() const { return machine_; }

private:
  /// The directory with its links resolved; empty if it does not exist.
  const std::string& real_directory(const std::string& path);
  const Strings& directories_below(const std::string& prefix, FileKind file_kind);

  const Machine& machine_;
  Strings roots_;
  Strings unreadable_directories_;
  std::map<std::string, std::string> real_directories_;
  std::map<std::pair<std::string, FileKind>, Strings> directories_by_prefix_;
  std::map<std::pair<const Package*, FileKind>, Strings> directories_by_package_;
};

} // namespace cuda_pathfinder::core
