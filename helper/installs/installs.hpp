// Tells which install a directory or a file belongs to, and keeps one object for each install.
#pragma once

#include "installs/install.hpp"

namespace cuda_pathfinder::core {

class Installs {
public:
  explicit Installs(const Machine& machine) : machine_(machine) {}

  /// The installs that a directory stands for. It may be their root, or a usual directory below it such as `lib64`.
  /// There is always one, and there are several if the directory is an HPC SDK with several toolkits.
  const std::vector<Install*>& at(const std::string& directory);
  /// The install that a file belongs to.
  Install& owner_of(const std::string& file);
  /// The install with exactly these roots, of whichever kind they are.
  Install& with_roots(const Strings& roots);
  /// The install at a root whose kind the caller knows.
  Install& of_kind(const InstallKind& kind, const std::string& root);

private:
  Install& find_or_create(const InstallKind& kind, const Strings& roots);
  [[nodiscard]] std::string root_above(const std::string& directory) const;

  const Machine& machine_;
  std::map<std::pair<std::string_view, Strings>, std::unique_ptr<Install>> by_kind_and_roots_;
  std::map<Strings, Install*> by_roots_;
  std::map<std::string, std::vector<Install*>> by_directory_;
};

} // namespace cuda_pathfinder::core
