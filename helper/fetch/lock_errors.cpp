#include "fetch/lock_errors.hpp"

#include "messages/terms.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr const char* invalid_code = "lock_file_invalid";
constexpr const char* outdated_code = "lock_file_outdated";
constexpr const char* keep_to_lock_file =
    "keep to the lock file, with -DCudaPathfinder_SOURCES=fetched (--sources fetched)";

std::string lock_command(const std::string& file, const std::string& arguments) {
  return "cuda-pathfinder lock " + arguments + (arguments.empty() ? "" : " ") + "--lock-file " + shell_quote(file);
}

/// A project that gets us with FetchContent has no program to run.
Strings ways_to_change(const std::string& file, const std::string& command) {
  return {command, "without that program, have a build without --locked write it anew: mv --backup=numbered " +
                       shell_quote(file) + " " + shell_quote(file + ".old")};
}

} // namespace

std::string lock_update_command(const std::string& file, const std::string& range) {
  return lock_command(file, "--update" + (range.empty() ? "" : " --require-cuda " + shell_quote(range)));
}

namespace fetch_error {

FetchError lock_file_missing(const std::string& file, const std::string& lock_arguments) {
  return {invalid_code,
          {"The lock file " + file + " does not exist, and CudaPathfinder_LOCKED (--locked) forbids writing it."},
          {lock_command(file, lock_arguments), "correct its name in CudaPathfinder_LOCK_FILE (--lock-file)."}};
}

FetchError lock_file_empty(const std::string& file, const std::string& lock_arguments) {
  return {invalid_code,
          {"The lock file " + file + " names no package. The command that was to write it may have failed."},
          ways_to_change(file, lock_command(file, lock_arguments))};
}

FetchError lock_file_not_readable(const std::string& file) {
  return {invalid_code,
          {"The lock file " + file + " is not a readable file of at most 1 MiB."},
          {"name another with CudaPathfinder_LOCK_FILE (--lock-file)."}};
}

FetchError lock_file_not_utf8(const std::string& file) {
  return {invalid_code,
          {"The lock file " + file + " is not UTF-8 text. Its encoding may be UTF-16, which PowerShell's > writes."},
          {"save it as UTF-8."}};
}

FetchError lock_file_is_toml(const std::string& file) {
  return {invalid_code,
          {"The lock file " + file + " is TOML by its name, as pylock.toml and uv.lock are.",
           "We read and write only pip's requirements format."},
          {"name a file such as cuda.lock in CudaPathfinder_LOCK_FILE (--lock-file).",
           "have uv write that format, with `uv export --format requirements.txt`."}};
}

FetchError lock_file_invalid(const std::string& file, const std::string& fault) {
  // It may be a file of the user's that was named by mistake, so the fix is not to remove it.
  return {invalid_code,
          {"The lock file " + file + " " + fault},
          {"correct that line.", "name a file that does not exist yet, to have it written."}};
}

FetchError lock_line_invalid(const std::string& file, int line, const std::string& text, const std::string& expected) {
  constexpr std::size_t most_shown = 100;
  constexpr unsigned char last_ascii = 127;
  const std::string place = " in line " + std::to_string(line);
  // Any part of a URL may be a password.
  if (contains(text, "://") || contains(text, "@")) {
    return lock_file_invalid(file, "has a URL or a path" + place +
                                       ". Write <project>==<version>, and give the index to pip or uv.");
  }
  if (starts_with(text, "<<<<<<<") || starts_with(text, "=======") || starts_with(text, ">>>>>>>")) {
    return lock_file_invalid(file, "has the marker of a merge conflict" + place + ".");
  }
  if (has_any(text, [](char letter) { return static_cast<unsigned char>(letter) > last_ascii; })) {
    return lock_file_invalid(file, "has a character" + place +
                                       " that is not ASCII, such as a no-break space or a long dash.");
  }
  if (starts_with(text, "lock-version") || starts_with(text, "version =")) {
    return lock_file_invalid(file, "is TOML, like a pylock.toml or a uv.lock. We read only pip's requirements format.");
  }
  if (starts_with(text, "-e ") || text == ".") {
    return lock_file_invalid(file, "names a project's own source" + place +
                                       ". `uv export --no-emit-project` leaves that out.");
  }
  return lock_file_invalid(file, "has \"" + printable(text.substr(0, most_shown)) + "\"" + place +
                                     ", which is not of the form " + expected + ".");
}

FetchError lock_file_has_foreign_wheel(const std::string& file, const std::string& project) {
  return {invalid_code,
          {"The lock file " + file + " names " + project +
           ", which is not one of NVIDIA's wheels that CudaPathfinder knows."},
          {"correct that line.",
           "keep NVIDIA's wheels in a file of their own, as `uv export --only-group <group>` writes it."}};
}

FetchError lock_file_lacks_hash(const std::string& file, const std::string& requirement, const std::string& range) {
  return {invalid_code,
          {"The lock file " + file + " has no --hash=sha256: for " + requirement + "."},
          {lock_update_command(file, range), "give --generate-hashes to the tool that writes it."}};
}

FetchError lock_file_is_mixed(const std::string& file, const std::string& fault, const std::string& range) {
  return {invalid_code,
          {"The lock file " + file + " is not of one CUDA release.", fault},
          ways_to_change(file, lock_update_command(file, range))};
}

FetchError wrong_hash(const std::string& file, const std::string& requirement, const Platform& platform) {
  return {wrong_hash_code,
          {"The index's " + requirement + " for " + platform.text() + " does not have a hash that " + file + " allows.",
           "The download is damaged, the index has another file, or the lock file is for another platform.",
           "Add its hash to the lock file only if you trust the index."},
          ways_to_change(file, lock_command(file, "--target " + platform.text()))};
}

FetchError lock_file_lacks_wheel(const std::string& file, const std::string& requirement,
                                 const std::string& lock_arguments) {
  FetchError error(outdated_code,
                   {"The build needs " + requirement + ", but the lock file " + file + " does not have it."},
                   ways_to_change(file, lock_command(file, lock_arguments)));
  error.is_failed_download = false;
  return error;
}

FetchError lock_file_has_other_version(const std::string& file, const std::string& requirement,
                                       const std::string& locked, const Version& wanted_release) {
  FetchError error(outdated_code,
                   {"The build needs " + requirement + ", but the lock file " + file + " has version " + locked + "."},
                   ways_to_change(file, lock_update_command(file, wanted_release.text())));
  error.is_failed_download = false;
  return error;
}

FetchError lock_file_outside_range(const std::string& file, const Version& locked, const ReleaseRange& range) {
  Strings advice = ways_to_change(file, lock_update_command(file, range.argument()));
  advice.push_back("keep to the lock file, with -DCudaPathfinder_REQUIRE_CUDA=" + locked.text() + " (--require-cuda)");
  return {outdated_code,
          {"The lock file " + file + " is for CUDA " + locked.text() + ", but " + describe_range(range) +
           " was asked for."},
          advice};
}

FetchError lock_file_of_other_release(const std::string& file, const Version& locked, const Artifact& found) {
  return {outdated_code,
          {"The lock file " + file + " is for CUDA " + locked.text() + ", but the search has led to " + found.file +
           " (CUDA " + found.cuda.text() + ")."},
          {keep_to_lock_file, lock_update_command(file, found.cuda.release().text())}};
}

FetchError lock_file_is_overridden(const std::string& file, const std::string& requirement, const Artifact& found) {
  return {outdated_code,
          {"The lock file " + file + " has " + requirement + ", but version " + found.version.text() + " in " +
           found.install->root() + " comes first."},
          {keep_to_lock_file}};
}

} // namespace fetch_error

} // namespace cuda_pathfinder::core
