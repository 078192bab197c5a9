#include "fetch/fetch_error.hpp"

#include "messages/terms.hpp"

namespace cuda_pathfinder::core::fetch_error {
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

Strings advice_for_installer(const std::string& installer, const std::string& output) {
  if (contains(output, "No space left") || contains(output, "quota exceeded")) {
    return {"make room on the disk; `cuda-pathfinder cache` shows what we have fetched.", move_the_cache};
  }
  if (contains(output, "No interpreter found")) {
    return {"install Python 3, which uv needs for this, and put it on PATH."};
  }
  if (says_version_is_absent(output)) {
    return {"ask for a release that the index has, with CudaPathfinder_REQUIRE_CUDA (--require-cuda).",
            "if that version is a lock file's, correct or remove the file."};
  }
  return {"see that " + installer + " reaches an index that has this wheel undamaged, and try again."};
}

} // namespace

FetchError no_installer() {
  return {"no_installer",
          {"Fetching NVIDIA's wheels needs pip or uv, and neither was found."},
          {"install pip; on Debian and Ubuntu: sudo apt install python3-pip", "install uv, and put it on PATH."}};
}

FetchError installer_failed(const std::string& installer, const std::string& requirement, const ChildResult& result) {
  const std::string how = result.failure ? result.failure->what : "did not give exactly one wheel";
  Strings sentences{installer + " could not fetch " + requirement + ". It " + how + "."};
  append(sentences, last_words_of(installer, result.output));
  FetchError error("fetch_failed", sentences, advice_for_installer(installer, result.output));
  error.installer_output = result.output;
  return error;
}

FetchError no_conda_client(const std::string& requirement, const Strings& reasons) {
  Strings sentences{"Fetching " + requirement + " needs a conda client, or py-rattler with Python 3.10 or later."};
  append(sentences, reasons);
  return {"no_installer", sentences, {"install micromamba, and put it on PATH."}};
}

FetchError conda_client_failed(const std::string& client, const std::string& requirement, const ChildResult& result,
                               bool is_locked) {
  Strings sentences{client + " could not fetch the conda package " + requirement + ". It " + result.failure->what +
                    "."};
  append(sentences, last_words_of(client, result.output));
  std::string other_way =
      "if the channel lacks that release, ask for another with CudaPathfinder_REQUIRE_CUDA (--require-cuda).";
  if (is_locked) {
    sentences.emplace_back("Only files with the hashes in the lock file are taken.");
    other_way = "if a `# conda-package:` line of the lock file has been changed, restore it, or move the file away.";
  }
  return {
      "fetch_failed",
      sentences,
      {"see that " + client + " reaches conda-forge, or name a mirror in CUDA_PATHFINDER_CONDA_CHANNEL.", other_way}};
}

FetchError not_in_release(const std::string& project, const Version& release) {
  return {"fetch_failed",
          {"NVIDIA's wheels of CUDA " + release.text() + " do not include " + project + "."},
          {"ask for a newer release with CudaPathfinder_REQUIRE_CUDA (--require-cuda)."}};
}

FetchError no_cache_directory() {
  return {"cache_not_writable",
          {"There is no cache directory for fetched wheels, since HOME is not set."},
          {move_the_cache}};
}

FetchError cache_not_writable(const std::string& directory, const std::string& system_error) {
  return {"cache_not_writable",
          {"The cache " + directory + " has to be changed, but cannot be written (" + system_error + ")."},
          {move_the_cache}};
}

FetchError lock_file_not_readable(const std::string& file) {
  return {"lock_file_invalid",
          {"The lock file " + file + " is not a readable file of at most 1 MiB."},
          {"name another with CudaPathfinder_LOCK_FILE (--lock-file)."}};
}

FetchError lock_file_invalid(const std::string& file, const std::string& fault) {
  // It may be a file of the user's that was named by mistake, so the fix is not to remove it.
  return {"lock_file_invalid",
          {"The lock file " + file + " " + fault},
          {"correct that line.", "name a file that does not exist yet, to have it written."}};
}

FetchError wrong_hash(const std::string& file, const std::string& requirement, const Platform& platform) {
  return {wrong_hash_code,
          {"The index's " + requirement + " for " + platform.text() + " does not have a hash that " + file + " allows.",
           "The download is damaged, the index has another file, or the lock file is for another platform.",
           "Update the lock file only if you trust the index.", it_is_written_anew},
          {write_it_anew(file)}};
}

FetchError lock_file_lacks_wheel(const std::string& file, const std::string& requirement,
                                 const std::string& lock_arguments) {
  return {"lock_file_outdated",
          {"The build needs " + requirement + ", but the lock file " + file + " does not have it."},
          {"cuda-pathfinder lock " + lock_arguments + " --lock-file " + shell_quote(file),
           "without that program, have the file written anew: " + write_it_anew(file)}};
}

FetchError lock_file_has_other_version(const std::string& file, const std::string& requirement,
                                       const std::string& locked) {
  return {"lock_file_outdated",
          {"The build needs " + requirement + ", but the lock file " + file + " has version " + locked + ".",
           it_is_written_anew},
          {write_it_anew(file)}};
}

FetchError lock_file_outside_range(const std::string& file, const Version& locked, const ReleaseRange& range) {
  return {
      "lock_file_outdated",
      {"The lock file " + file + " is for CUDA " + locked.text() + ", but " + describe_range(range) + " was asked for.",
       it_is_written_anew},
      {write_it_anew(file),
       "keep to the lock file, with -DCudaPathfinder_REQUIRE_CUDA=" + locked.text() + " (--require-cuda)"}};
}

FetchError lock_file_of_other_release(const std::string& file, const Version& locked, const Artifact& found) {
  return {"lock_file_outdated",
          {"The lock file " + file + " is for CUDA " + locked.text() + ", but the search has led to " + found.file +
               " (CUDA " + found.cuda.text() + ").",
           it_is_written_anew},
          {"keep to the lock file, with -DCudaPathfinder_SOURCES=fetched (--sources fetched)", write_it_anew(file)}};
}

} // namespace cuda_pathfinder::core::fetch_error
