#include "fetch/fetch_message.hpp"

#include "messages/terms.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr const char* move_the_cache =
    "set the environment variable CUDA_PATHFINDER_CACHE_DIR to a writable directory that has room.";

std::string write_it_anew(const std::string& lock_file) {
  return "mv --backup=numbered " + shell_quote(lock_file) + " " + shell_quote(lock_file + ".old");
}

constexpr const char* it_is_written_anew = "Without that file, the next search writes a new one.";

/// The lines in which an installer says why it has stopped.
Strings last_words_of(const std::string& installer, const std::string& output) {
  constexpr std::size_t most_lines = 6;
  constexpr std::size_t longest_line = 400;
  Strings said;
  for (const std::string& line : lines(output)) {
    if (const std::string_view text = trim(line); !text.empty()) {
      said.push_back(installer + ": " + std::string(text.substr(0, longest_line)));
    }
  }
  said.erase(said.begin(), said.end() - static_cast<std::ptrdiff_t>(std::min(said.size(), most_lines)));
  return said;
}

/// Whether an installer has reached the index, and has found only other versions of the project there.
bool says_version_is_absent(const std::string& output) {
  const std::string text = join(split(output, " \n"), " ");
  const bool pip_says_so = contains(text, "(from versions: ") && !contains(text, "(from versions: none)");
  return pip_says_so || contains(text, "Because only ") || contains(text, "there is no version of ");
}

/// Has one overload for each alternative of FetchErrorReason.
struct FetchErrorWriter {
  failure::NotFetched operator()(const fetch_error::NoInstaller& reason) const {
    return {reason.code,
            {"Fetching NVIDIA's wheels needs pip or uv, and neither was found."},
            {"install pip; on Debian and Ubuntu: sudo apt install python3-pip", "install uv, and put it on PATH."}};
  }

  failure::NotFetched operator()(const fetch_error::InstallerFailed& reason) const {
    const std::string& output = reason.result.output;
    const std::string how =
        reason.result.failure ? describe_child_failure(*reason.result.failure) : "did not give exactly one wheel";
    failure::NotFetched words{
        reason.code, {reason.installer + " could not fetch " + reason.requirement + ". It " + how + "."}, {}};
    append(words.sentences, last_words_of(reason.installer, output));
    if (contains(output, "No space left") || contains(output, "quota exceeded")) {
      words.advice = {"make room on the disk; `cuda-pathfinder cache` shows what we have fetched.", move_the_cache};
    } else if (contains(output, "No interpreter found")) {
      words.advice = {"install Python 3, which uv needs for this, and put it on PATH."};
    } else if (says_version_is_absent(output)) {
      words.advice = {"ask for a release that the index has, with CudaPathfinder_REQUIRE_CUDA (--require-cuda).",
                      "if that version is a lock file's, correct or remove the file."};
    } else {
      words.advice = {"see that " + reason.installer +
                      " reaches an index that has this wheel undamaged, and try again."};
    }
    return words;
  }

  failure::NotFetched operator()(const fetch_error::NotInRelease& reason) const {
    return {reason.code,
            {"NVIDIA's wheels of CUDA " + reason.release.text() + " do not include " + reason.project + "."},
            {"ask for a newer release with CudaPathfinder_REQUIRE_CUDA (--require-cuda)."}};
  }

  failure::NotFetched operator()(const fetch_error::CacheNotWritable& reason) const {
    if (reason.directory.empty()) {
      return {
          reason.code, {"There is no cache directory for fetched wheels, since HOME is not set."}, {move_the_cache}};
    }
    return {
        reason.code,
        {"The cache " + reason.directory + " has to be changed, but cannot be written (" + reason.system_error + ")."},
        {move_the_cache}};
  }

  failure::NotFetched operator()(const fetch_error::LockFileInvalid& reason) const {
    using Fault = fetch_error::LockFileInvalid::Fault;
    const std::string subject = "The lock file " + reason.file;
    std::string fault = " names " + reason.requirement + " twice.";
    if (reason.fault == Fault::not_readable) {
      return {reason.code,
              {subject + " is not a readable file of at most 1 MiB."},
              {"name another with CudaPathfinder_LOCK_FILE (--lock-file)."}};
    }
    if (reason.fault == Fault::not_pinned) {
      fault = " has \"" + reason.requirement.substr(0, 100) + "\", which is not of the form <project>==<version>.";
    } else if (reason.fault == Fault::no_hash) {
      fault = " has no --hash=sha256: for " + reason.requirement + ".";
    } else if (reason.fault == Fault::unknown_project) {
      fault = " names " + reason.requirement + ", which is not one of NVIDIA's wheels that CudaPathfinder knows.";
    }
    // It may be a file of the user's that was named by mistake, so the fix is not to remove it.
    return {reason.code,
            {subject + fault},
            {"correct that line.", "name a file that does not exist yet, to have it written."}};
  }

  failure::NotFetched operator()(const fetch_error::WrongHash& reason) const {
    return {reason.code,
            {"The index's " + reason.requirement + " for " + reason.platform.text() + " does not have a hash that " +
                 reason.file + " allows.",
             "The download is damaged, the index has another file, or the lock file is for another platform.",
             "Update the lock file only if you trust the index.", it_is_written_anew},
            {write_it_anew(reason.file)}};
  }

  failure::NotFetched operator()(const fetch_error::LockFileLacksWheel& reason) const {
    const std::string start = "The build needs " + reason.requirement + ", but the lock file " + reason.file;
    if (!reason.locked.empty()) {
      return {reason.code,
              {start + " has version " + reason.locked + ".", it_is_written_anew},
              {write_it_anew(reason.file)}};
    }
    return {reason.code,
            {start + " does not have it."},
            {"cuda-pathfinder lock " + reason.lock_arguments + " --lock-file " + shell_quote(reason.file),
             "without that program, have the file written anew: " + write_it_anew(reason.file)}};
  }

  failure::NotFetched operator()(const fetch_error::LockFileOutsideRange& reason) const {
    return {reason.code,
            {"The lock file " + reason.file + " is for CUDA " + reason.locked.text() + ", but " +
                 describe_range(reason.range) + " was asked for.",
             it_is_written_anew},
            {write_it_anew(reason.file), "keep to the lock file, with -DCudaPathfinder_REQUIRE_CUDA=" +
                                             reason.locked.text() + " (--require-cuda)"}};
  }

  failure::NotFetched operator()(const fetch_error::LockFileOfOtherRelease& reason) const {
    return {reason.code,
            {"The lock file " + reason.file + " is for CUDA " + reason.locked.text() + ", but the search has led to " +
                 reason.found_file + " (CUDA " + reason.found.text() + ").",
             it_is_written_anew},
            {"keep to the lock file, with -DCudaPathfinder_SOURCES=fetched (--sources fetched)",
             write_it_anew(reason.file)}};
  }
};

} // namespace

Failure failure_for(const FetchErrorReason& reason) {
  failure::NotFetched words{};
  reason.visit([&](const auto& kind) { words = FetchErrorWriter()(kind); });
  return Failure(words);
}

std::string lock_file_text(const std::string& requirements) {
  return "# The wheels that CudaPathfinder fetches for this project. To update it, remove it and configure again.\n" +
         requirements;
}

std::string describe_size(std::uint64_t bytes) {
  constexpr std::uint64_t thousand = 1000;
  if (bytes < thousand * thousand) {
    return std::to_string((bytes + thousand - 1) / thousand) + " kB";
  }
  return std::to_string((bytes + thousand * thousand / 2) / (thousand * thousand)) + " MB";
}

} // namespace cuda_pathfinder::core
