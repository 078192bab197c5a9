// One install of NVIDIA's files. Each kind says where its files lie, what it recorded, and how to add to it.
#pragma once

#include "base/files.hpp"
#include "catalog/catalog.hpp"

namespace cuda_pathfinder::core {

enum class FileKind { library, static_library, header, tool, bitcode };
FileKind file_kind_of(const Component& component);

/// What an install's package manager wrote down about a package.
struct PackageRecord {
  Version version;
  Version cuda;
  std::string file; ///< goes away or changes when the package is upgraded
};

/// Something to add to an install.
struct MissingPackage {
  const Component* component;
  FileKind content;
  Version cuda;
};

class Install {
public:
  Install(const Machine& machine, Strings roots) : machine_(machine), roots_(std::move(roots)) {}
  Install(const Install&) = delete;
  Install& operator=(const Install&) = delete;
  virtual ~Install() = default;

  [[nodiscard]] virtual std::string_view kind() const = 0;
  /// The record of the package that owns `file`. `cuda` is what is known of the file already.
  virtual PackageRecord record(const Package& package, FileKind content, const std::string& file,
                               const Version& cuda) = 0;
  /// The CUDA release of the install as a whole, where it has one.
  virtual Version release() { return {}; }
  /// What to type to get `wants` into this install; empty where no command does.
  virtual std::string remedy(const std::vector<MissingPackage>& wants) = 0;

  [[nodiscard]] const Strings& roots() const { return roots_; }
  [[nodiscard]] const std::string& root() const { return roots_.front(); }
  /// The directories that exist and may hold such content, links resolved, best first.
  const Strings& directories(const Package& package, FileKind content);
  /// Directories that could not be looked into.
  [[nodiscard]] const Strings& unreadable() const { return unreadable_; }

protected:
  /// The directories that hold `lib`, `include` and `bin` for a package.
  virtual Strings bases(const Package& package, FileKind content) = 0;
  /// Those of a prefix laid out as NVIDIA's toolkit is.
  Strings toolkit_bases(const std::string& root, const Package& package, FileKind content);
  [[nodiscard]] const Machine& machine() const { return machine_; }

private:
  const std::string& real_directory(const std::string& path);
  [[nodiscard]] Strings leaves(const Package& package, FileKind content) const;

  const Machine& machine_;
  Strings roots_;
  Strings unreadable_;
  std::map<std::string, std::string> real_directories_;
  std::map<std::string, Strings> directories_by_key_;
  std::map<std::pair<const Package*, FileKind>, const Strings*> directories_;
};

/// The version that a package's headers in `directory` state. Reads at most 256 KiB.
Version header_version(const Package& package, const std::string& directory);
Version parse_header_version(const Package& package, std::string_view text);

} // namespace cuda_pathfinder::core
