// Has pip or uv download and unpack one wheel, so that the user's index, proxy and certificates apply.
#pragma once

#include "base/machine.hpp"
#include "fetch/requirements.hpp"
#include "model/request.hpp"

namespace cuda_pathfinder::core {

/// Gets the output of the running installer so far, many times a second.
using InstallerWatcher = std::function<void(const std::string& output)>;

/// One wheel to get. Its dependencies are not.
struct Download {
  std::string requirement; ///< as pip takes it
  Strings hashes;          ///< if there are any, the file must have one of them
  Platform platform;
  std::string scratch{}; ///< an empty directory
  InstallerWatcher watch{};

  /// Where the wheel is unpacked.
  [[nodiscard]] std::string files() const;
};

class Installer {
public:
  /// The pip of the Python whose wheels are searched, else uv on PATH, else pip on PATH. Throws FetchError.
  static Installer find(const Machine& machine, const SearchHints& hints);

  /// `pip` or `uv`.
  [[nodiscard]] std::string name() const { return is_uv_ ? "uv" : "pip"; }
  /// Returns the version that it has taken, and the hashes of which its file has one. Throws FetchError.
  [[nodiscard]] PinnedWheel get(const Download& download) const;

private:
  Installer(const Machine& machine, Strings command, bool is_uv);

  [[nodiscard]] PinnedWheel get_with_pip(const Download& download) const;
  [[nodiscard]] PinnedWheel get_with_uv(const Download& download) const;
  [[nodiscard]] ChildResult try_to_run(const Download& download, const Strings& arguments) const;
  /// Returns its output, or throws FetchError.
  std::string run(const Download& download, const Strings& arguments) const; // NOLINT(modernize-use-nodiscard)
  [[noreturn]] void fail(const Download& download, const ChildResult& result) const;

  Strings command_;
  bool is_uv_;
  Platform host_;
  Variables variables_;
};

/// Whether an installer's output says that a file has none of the required hashes.
bool reports_wrong_hash(const std::string& output);

} // namespace cuda_pathfinder::core
