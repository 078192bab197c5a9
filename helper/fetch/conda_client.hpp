// Has a conda client install packages, so that the user's mirrors, proxy and certificates apply. On a machine without
// one, py-rattler does it, which pip or uv gets for this one use.
#pragma once

#include "base/paths.hpp"
#include "fetch/installer.hpp"

namespace cuda_pathfinder::core {

struct CondaDownload {
  std::string requirement;
  bool is_locked;
  std::string scratch; ///< an empty directory
  InstallerWatcher watch;

  /// The prefix that the packages are installed into.
  [[nodiscard]] std::string files() const { return under(scratch, "files"); }
};

class CondaClient {
public:
  CondaClient(const Machine& machine, const SearchHints& hints);

  [[nodiscard]] std::string name() const;
  /// Installs the packages that `specifications` match into `download.files()`, and none of their dependencies.
  /// Throws FetchError.
  void install(const Strings& specifications, const CondaDownload& download) const;

private:
  /// Returns the command that runs it.
  [[nodiscard]] Strings prepare_rattler(const CondaDownload& download) const;

  const Machine& machine_;
  const SearchHints& hints_;
  std::string program_; ///< empty if there is no client
  std::string channel_;
};

} // namespace cuda_pathfinder::core
