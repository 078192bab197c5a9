// Has pip or uv download wheels. The user's index, credentials, proxy and certificates apply, and no other settings.
#pragma once

#include "base/paths.hpp"
#include "fetch/installer_choice.hpp"
#include "fetch/python_tools.hpp"
#include "fetch/requirements.hpp"

namespace cuda_pathfinder::core {

/// Gets the output of the running installer so far, many times a second.
using InstallerWatcher = std::function<void(const std::string& output)>;

/// Wheels to get in one go, without their dependencies. Either all of them have hashes, or none has.
struct Download {
  std::vector<WheelRequirement> wheels;
  Platform platform;
  std::string scratch; ///< an empty directory
  InstallerWatcher watch;

  /// The downloads of one process share it.
  [[nodiscard]] std::string cache_of_installer() const { return under(parent_of(scratch), "installer"); }
};

struct DownloadedWheel {
  PinnedWheel pin;    ///< with the hashes of every platform's file that the index has told of
  Strings own_hashes; ///< those of them that this file may have; one if the installer can tell
  std::string files;  ///< a directory in the download's scratch directory
};

/// Its functions throw FetchError.
struct Installer {
  static Installer find(const Machine& machine, const SearchHints& hints);

  [[nodiscard]] std::string name() const { return is_uv ? "uv" : "pip"; }
  /// Of several wheels, the result lacks those that cannot be unpacked together.
  [[nodiscard]] std::vector<DownloadedWheel> get(const Download& download) const;

  // The rest is for the functions below.

  /// Writes a file into the scratch directory, and returns its path.
  static std::string write(const Download& download, const std::string& name, const std::string& content);
  static std::string write(const Download& download, const std::string& name,
                           const std::vector<WheelRequirement>& wheels);
  [[nodiscard]] ChildResult try_to_run(const Download& download, const Strings& arguments) const;
  void check(const Download& download, const ChildResult& result) const;
  [[noreturn]] void fail(const Download& download, const std::string& what) const;

  Machine machine; ///< with the installer's environment
  bool is_uv = false;
  Strings command;
  Version version;
  std::string python;
  IndexSettings settings;
};

std::vector<DownloadedWheel> get_with_pip(Installer pip, const Download& download);
std::vector<DownloadedWheel> get_with_uv(Installer uv, const Download& download);
/// The versions that it would get, with the hashes of every platform's file.
std::vector<PinnedWheel> resolve_with_uv(Installer uv, const Download& download);

/// How the platform tags of its wheels end, such as `x86_64` or `win_amd64`.
std::string platform_tag_ending(const Platform& platform);
/// The oldest glibc that a cross build's target may have.
constexpr int target_glibc_minor = 28;

} // namespace cuda_pathfinder::core
