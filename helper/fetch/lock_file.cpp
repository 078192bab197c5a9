#include "fetch/lock_file.hpp"

#include "base/files.hpp"
#include "base/native_path.hpp"
#include "fetch/lock_errors.hpp"
#include "fetch/lock_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::size_t lock_size_limit = 1U << 20U;

/// What the command `lock` needs so that it writes a file for this request.
std::string lock_arguments_for(const Request& request) {
  Strings arguments;
  for (const RequestedComponent& requested : request.components) {
    if (requested.fetching == Fetching::always ||
        (requested.fetching == Fetching::if_possible && !request.one_install)) {
      add_unique(arguments, requested.name());
    }
  }
  if (!request.require_cuda.is_unlimited()) {
    append(arguments, {"--require-cuda", shell_quote(request.require_cuda.argument())});
  }
  return join(arguments, " ");
}

} // namespace

std::optional<std::string> read_lock_file(const std::string& file) {
  if (extension_of(file) == "toml" || name_of(file) == "uv.lock") {
    throw fetch_error::lock_file_is_toml(file);
  }
  if (file_type(file) == FileType::missing) {
    return std::nullopt;
  }
  Bytes bytes = Bytes::of_file(file);
  if (!is_file(file) || !bytes.readable() || bytes.size() > lock_size_limit) {
    throw fetch_error::lock_file_not_readable(file);
  }
  return std::string(bytes.read(0, lock_size_limit));
}

std::optional<LockedPackages> locked_packages(const Request& request) {
  const FetchSettings& settings = request.fetch;
  const std::string& file = settings.lock_file;
  const std::optional<std::string> text =
      settings.lock_text || file.empty() ? settings.lock_text : read_lock_file(file);
  if (!text && settings.is_locked) {
    throw fetch_error::lock_file_missing(file, lock_arguments_for(request));
  }
  const LockedPackages packages = parse_lock(text.value_or(""), file);
  if (!text || (packages.empty() && settings.may_add_to_lock_file)) {
    return std::nullopt;
  }
  if (packages.empty()) {
    throw fetch_error::lock_file_empty(file, lock_arguments_for(request));
  }
  require_known_wheels(packages, file);
  require_one_release(packages, file, request.require_cuda.argument());
  if (const Version release = release_of(packages); release.known() && !request.require_cuda.admits(release)) {
    throw fetch_error::lock_file_outside_range(file, release, request.require_cuda);
  }
  return packages;
}

void write_lock_file(const std::string& file, const std::string& text, const std::optional<std::string>& before) {
  constexpr int most_links = 40;
  std::string path = file;
  for (int count = 0; count < most_links && is_link(path); ++count) {
    const std::string target = link_target(path);
    path = is_absolute(target) ? target : under(parent_of(path), target);
  }
  const auto is_as_before = [&] {
    return before ? read_start(path, lock_size_limit) == *before : file_type(path) == FileType::missing;
  };
  std::error_code error;
  const std::filesystem::perms permissions = std::filesystem::status(native_path(path), error).permissions();
  if (before ? is_as_before() && write_file(path, text) : write_new_file(path, text)) {
    if (before) {
      std::filesystem::permissions(native_path(path), permissions, error);
    }
  } else if (is_as_before()) {
    throw std::runtime_error("Cannot write the lock file " + file +
                             ".\nFix: set CudaPathfinder_LOCK_FILE (--lock-file) to a path in a writable directory.");
  } else if (read_start(path, text.size() + 1) != text) {
    throw std::runtime_error("The lock file " + file + (before ? " changed" : " appeared") +
                             " while the search was running, and was left as it is." +
                             "\nFix: repeat the command, which then reads that file.");
  }
}

std::string finish_new_lock_file(const std::string& file, const std::string& lines_to_lock, bool has_failed_download) {
  if (has_failed_download) {
    return "The lock file " + file + " does not exist, and was not written, since a download has failed.";
  }
  if (lines_to_lock.empty()) {
    return "The lock file " + file + " does not exist, and was not written, since nothing was fetched.";
  }
  write_lock_file(file, new_lock_text(lines_to_lock), std::nullopt);
  return "Wrote the lock file " + file;
}

} // namespace cuda_pathfinder::core
