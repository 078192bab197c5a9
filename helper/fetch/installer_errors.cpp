#include "fetch/installer_errors.hpp"

namespace cuda_pathfinder::core {
namespace {

bool contains_any(const std::string& text, std::initializer_list<std::string_view> parts) {
  return has_any(parts, [&](std::string_view part) { return contains(text, part); });
}

/// The lines in which an installer says why it has stopped.
Strings last_words_of(const std::string& installer, const std::string& output) {
  constexpr std::size_t most_lines = 6;
  constexpr std::size_t longest_line = 400;
  Strings said;
  // When pip would have asked for a password, a long traceback follows.
  const std::size_t end = contains(output, "EOFError") ? output.find("ERROR: Exception:") : std::string::npos;
  for (const std::string& line : lines(output.substr(0, end))) {
    if (const std::string text = without_credentials(std::string(trim(line))); !text.empty()) {
      said.push_back(installer + ": " + text.substr(0, longest_line));
    }
  }
  said.erase(said.begin(), said.end() - static_cast<std::ptrdiff_t>(std::min(said.size(), most_lines)));
  return said;
}

/// Whether an installer has reached the index, and has found only other versions of the project there.
bool says_version_is_absent(const std::string& text) {
  const bool pip_says_so = contains(text, "(from versions: ") && !contains(text, "(from versions: none)");
  return pip_says_so || contains_any(text, {"Because only ", "there is no version of "});
}

/// `text` is all that the installer has said, on one line.
Strings advice_for_installer(const std::string& installer, const Version& version, const std::string& text) {
  const bool is_uv = installer == "uv";
  const std::string other = is_uv ? "pip" : "uv";
  const std::string use_the_other =
      "give " + other + " the same index, and set CUDA_PATHFINDER_INSTALLER=" + other + ".";
  if (contains_any(text, {"No space left", "quota exceeded"})) {
    return {"make room on the disk; `cuda-pathfinder cache` shows what we have fetched.", fetch_error::move_the_cache};
  }
  if (contains_any(text, {"EOFError", "401 Error", "401 Unauthorized", "error 401", "403 Forbidden", "error 403"})) {
    return {"the index wants a user and a password. Give them to " + installer + " in ~/.netrc, or in a keyring with " +
            (is_uv ? "UV" : "PIP") + "_KEYRING_PROVIDER=subprocess."};
  }
  if (contains_any(text, {"Port could not be cast", "invalid port number"})) {
    return {"correct the URL of the index. In a password, write / as %2F, # as %23 and ? as %3F."};
  }
  if (reports_unknown_certificate(text)) {
    return {std::string("the index's certificate is not trusted. Name its authority's in ") +
            (is_uv ? "SSL_CERT_FILE." : "PIP_CERT.")};
  }
  if (contains_any(text, {"ProxyError", "tunnel error"})) {
    return {"correct the proxy, which is in HTTPS_PROXY or in the settings of " + installer + "."};
  }
  if (contains_any(text, {"Failed to parse", "onfiguration file", "dependency group", "has a setting that",
                          "Required uv version"})) {
    return {"correct that in the settings of " + installer + ".", use_the_other};
  }
  if (contains(text, "tells no SHA-256 hash")) {
    return {"upgrade uv to 0.7 or later.", use_the_other};
  }
  if (!is_uv && version.known() && version < Version{20, 3}) {
    return {"upgrade pip. This is " + version.text() + ", and only 20.3 or later sees all of NVIDIA's wheels.",
            use_the_other};
  }
  if (says_version_is_absent(text)) {
    return {"ask for a release that the index has, with CudaPathfinder_REQUIRE_CUDA (--require-cuda).",
            "if that version is a lock file's, change it with `cuda-pathfinder lock --update --lock-file <file>`."};
  }
  if (contains(text, "requirements are unsatisfiable") && contains(text, "and nvidia-")) {
    return {"remove the constraint on this wheel from the settings of uv.", use_the_other};
  }
  return {"see that " + installer + " reaches an index that has this wheel undamaged, and try again."};
}

std::string url_without_credentials(std::string url) {
  const std::size_t host = url.find("://") + 3;
  if (const std::size_t at = url.rfind('@'); at != std::string::npos && at > host) {
    url.replace(host, at - host, "****");
  }
  // A conda channel has its token in the path.
  if (const std::size_t token = url.find("/t/", host); token != std::string::npos) {
    url.replace(token + 3, url.find('/', token + 3) - token - 3, "****");
  }
  return url.substr(0, url.find('?', host));
}

} // namespace

std::string without_credentials(const std::string& text) {
  return join(
      texts_of(split_keeping_empty(text, " "),
               [](const std::string& word) { return contains(word, "://") ? url_without_credentials(word) : word; }),
      " ");
}

std::string without_passwords_in(const std::string& settings, std::string output) {
  constexpr std::size_t shortest_hidden = 4; // a shorter part would be found in any text
  for (const std::string& word : split(settings, " \t\n\"'")) {
    const std::size_t scheme = word.find("://");
    const std::size_t at = word.rfind('@');
    const std::size_t colon = scheme == std::string::npos ? scheme : word.find(':', scheme + 1);
    for (const std::string& part :
         at != std::string::npos && colon < at ? split(word.substr(colon, at - colon), ":/?#@") : Strings()) {
      output = part.size() < shortest_hidden ? output : replace_all(output, part, "****");
    }
  }
  return output;
}

bool reports_wrong_hash(const std::string& output) {
  return contains_any(output, {"DO NOT MATCH THE HASHES", "Hash mismatch"});
}

bool reports_unknown_certificate(const std::string& output) {
  return contains_any(output, {"CERTIFICATE_VERIFY_FAILED", "invalid peer certificate"});
}

namespace fetch_error {

FetchError no_installer(const std::string& named) {
  if (!named.empty()) {
    return {"no_installer",
            {"CUDA_PATHFINDER_INSTALLER is " + named + ", which was not found or does not start."},
            {"unset that variable.", "install " + named + ", and put it on PATH."}};
  }
  return {"no_installer",
          {"Fetching NVIDIA's wheels needs pip or uv, and neither was found."},
          {"install pip; on Debian and Ubuntu: sudo apt install python3-pip", "install uv, and put it on PATH."}};
}

FetchError no_python(const std::string& installer) {
  return {"no_installer",
          {"Fetching with " + installer + " needs a Python, and none was found."},
          {"install Python 3, and put it on PATH."}};
}

FetchError installer_failed(const std::string& installer, const Version& version, const std::string& requirement,
                            const ChildResult& result) {
  Strings sentences{installer + " could not fetch " + requirement + ". It " + result.failure->what + "."};
  append(sentences, last_words_of(installer, result.output));
  const std::string text = join(split(result.output, " \r\n"), " ") + " " + result.failure->what;
  FetchError error("fetch_failed", sentences, advice_for_installer(installer, version, text));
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
    other_way = "if a `# conda-package:` line of the lock file has been changed, restore it.";
  }
  return {
      "fetch_failed",
      sentences,
      {"see that " + client + " reaches conda-forge, or name a mirror in CUDA_PATHFINDER_CONDA_CHANNEL.", other_way}};
}

} // namespace fetch_error

} // namespace cuda_pathfinder::core
