// Tells which kind of install a directory belongs to, and keeps one object for each.
#pragma once

#include "installs/install.hpp"

namespace cuda_pathfinder::core {

class Installs {
public:
  explicit Installs(const Machine& machine) : machine_(machine) {}

  /// The installs that a directory names: their root, or any usual directory below it.
  std::vector<Install*> at(const std::string& directory);
  /// The install that a file belongs to.
  Install& around(const std::string& file);
  /// The install with exactly these roots.
  Install& with_roots(const Strings& roots);
  Install& wheels(const std::string& site);
  Install& conda(const std::string& prefix);

private:
  template <class Type, class Roots> Install& known(const std::string& key, const Roots& roots);
  [[nodiscard]] std::string root_above(std::string directory) const;

  const Machine& machine_;
  std::map<std::string, std::unique_ptr<Install>> installs_;
  std::map<std::string, std::vector<Install*>> by_directory_;
};

} // namespace cuda_pathfinder::core
