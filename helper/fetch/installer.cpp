#include "fetch/installer.hpp"

#include "base/files.hpp"
#include "fetch/fetch_error.hpp"
#include "fetch/lock_file.hpp"
#include "find/python_sites.hpp"
#include "installs/wheel_records.hpp"
#include "platform/child_process.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The oldest glibc that a cross build's target may have.
constexpr int target_glibc_minor = 28;

Strings platform_options_of_pip(const Platform& target) {
  if (target.windows()) {
    return {"--platform", target.arch == Arch::aarch64 ? "win_arm64" : "win_amd64"};
  }
  // pip takes manylinux2014 to include the tags before it, but each later one stands only for itself.
  Strings options{"--platform", "manylinux2014_" + target.processor()};
  for (int minor = 17; minor <= target_glibc_minor; ++minor) {
    append(options, {"--platform", "manylinux_2_" + std::to_string(minor) + "_" + target.processor()});
  }
  return options;
}

Strings platform_options_of_uv(const Platform& target) {
  const std::string system =
      target.windows() ? "-pc-windows-msvc" : "-manylinux_2_" + std::to_string(target_glibc_minor);
  return {"--python-platform", target.processor() + system};
}

Strings joined(Strings first, const Strings& second) {
  append(first, second);
  return first;
}

/// Writes a requirements file into the scratch directory, and returns its path.
std::string requirements_file(const Download& download, const std::string& name, const std::string& requirement,
                              const Strings& hashes) {
  std::string line = requirement;
  for (const std::string& hash : hashes) {
    line += " --hash=sha256:" + hash;
  }
  std::string file = under(download.scratch, name);
  if (!write_file(file, line + "\n")) {
    throw fetch_error::cache_not_writable(download.scratch, "Cannot write " + name);
  }
  return file;
}

/// The last SHA-256 hash in an installer's output; empty if there is none.
std::string last_hash_in(const std::string& output) {
  constexpr std::string_view label = "sha256:";
  constexpr std::size_t digits = 64;
  const std::size_t start = output.rfind(label);
  const std::string hash = start == std::string::npos ? "" : output.substr(start + label.size(), digits);
  return hash.size() == digits && hash.find_first_not_of("0123456789abcdef") == std::string::npos ? hash : "";
}

} // namespace

std::string Download::files() const { return under(scratch, "files"); }

bool reports_wrong_hash(const std::string& output) {
  return contains(output, "DO NOT MATCH THE HASHES") || contains(output, "Hash mismatch");
}

Installer::Installer(const Machine& machine, Strings command, bool is_uv)
    : command_(std::move(command)), is_uv_(is_uv), host_(machine.host), variables_(machine.variables) {
  // Under pip's build isolation, this hides pip itself.
  variables_.erase("PYTHONPATH");
  variables_["PIP_DISABLE_PIP_VERSION_CHECK"] = "1";
  variables_["PIP_REQUIRE_VIRTUALENV"] = "0";
  variables_["PYTHONDONTWRITEBYTECODE"] = "1";
  // On Windows, pip would crash when it prints a path with a letter that the system's code page lacks.
  variables_["PYTHONIOENCODING"] = "utf-8";
  variables_["UV_PYTHON_DOWNLOADS"] = "never";
  variables_["NO_COLOR"] = "1";
}

Installer Installer::find(const Machine& machine, const SearchHints& hints) {
  const Strings environments{hints.environments.venv, hints.environments.conda};
  for (const Installer& candidate : {
           Installer(machine, {hints.python.empty() ? python_of(machine, environments) : hints.python, "-m", "pip"},
                     false),
           Installer(machine, {machine.program_on_path({"uv"}), "pip"}, true),
           Installer(machine, {machine.program_on_path({"pip3", "pip"})}, false),
       }) {
    if (!candidate.command_.front().empty() &&
        !run_installer(joined(candidate.command_, {candidate.is_uv_ ? "--help" : "--version"}), candidate.variables_,
                       [](const std::string&) {})
             .failure) {
      return candidate;
    }
  }
  throw fetch_error::no_installer();
}

ChildResult Installer::try_to_run(const Download& download, const Strings& arguments) const {
  // Its temporary files may be too large for /tmp, and here they are cleared away after a kill.
  Variables variables = variables_;
  variables[host_.windows() ? "TMP" : "TMPDIR"] = download.scratch;
  return run_installer(joined(command_, arguments), variables, download.watch);
}

void Installer::fail(const Download& download, const ChildResult& result) const {
  throw fetch_error::installer_failed(name(), download.requirement, result);
}

std::string Installer::run(const Download& download, const Strings& arguments) const {
  const ChildResult result = try_to_run(download, arguments);
  if (result.failure) {
    fail(download, result);
  }
  return result.output;
}

PinnedWheel Installer::get(const Download& download) const {
  return is_uv_ ? get_with_uv(download) : get_with_pip(download);
}

PinnedWheel Installer::get_with_pip(const Download& download) const {
  Strings options{"--no-deps", "--only-binary=:all:", "--no-input"};
  if (download.platform != host_) {
    append(options, platform_options_of_pip(download.platform));
  }
  const std::string directory = under(download.scratch, "download");
  const std::string wanted = requirements_file(download, "wanted.txt", download.requirement, download.hashes);
  const std::string output =
      run(download, joined({"download", "--progress-bar=off", "--dest", directory, "-r", wanted}, options));

  const Strings names = list_directory(directory);
  const Strings parts = split(names.empty() ? "" : names.front(), "-"); // <project>-<version>-<tags>.whl
  if (names.size() != 1 || parts.size() < 3) {
    fail(download, {output, std::nullopt});
  }
  const std::string file = under(directory, names.front());
  const std::string hashing = run(download, {"hash", "--isolated", file});
  if (last_hash_in(hashing).empty()) {
    fail(download, {hashing, std::nullopt});
  }
  // The user's settings, such as `user` or `prefix`, must not lead the files anywhere else.
  run(download,
      joined({"install", "--isolated", "--no-user", "--no-index", "--no-compile", "--target", download.files(), file},
             options));
  return {normal_project_name(parts[0]), parts[1], {last_hash_in(hashing)}};
}

PinnedWheel Installer::get_with_uv(const Download& download) const {
  Strings options{"--no-deps", "--only-binary=:all:"};
  if (download.platform != host_) {
    append(options, platform_options_of_uv(download.platform));
  }
  std::string pinned = requirements_file(download, "wanted.txt", download.requirement, download.hashes);
  std::string output;
  if (download.hashes.empty()) {
    const std::string wanted = pinned;
    pinned = under(download.scratch, "pinned.txt");
    output =
        run(download, joined({"compile", "--quiet", "--generate-hashes", "--output-file", pinned, wanted}, options));
  }
  const std::vector<PinnedWheel> wheels = parse_requirements(read_start(pinned, 1U << 20U), pinned);
  if (wheels.size() != 1) {
    fail(download, {output, std::nullopt});
  }
  PinnedWheel wheel = wheels.front();
  const auto install_with = [&](const Strings& hashes) {
    const std::string file = requirements_file(download, "install.txt", wheel.text(), hashes);
    // A link into uv's own cache would break when that is cleaned.
    return joined({"install", "--require-hashes", "--link-mode=copy", "--target", download.files(), "-r", file},
                  options);
  };
  if (wheel.hashes.empty()) {
    // uv writes no hash for a wheel in a plain directory. It tells the hash only where it has expected another.
    const std::string impossible(64, '0');
    const ChildResult refusal = try_to_run(download, install_with({impossible}));
    wheel.hashes = {last_hash_in(refusal.output)};
    if (!reports_wrong_hash(refusal.output) || is_one_of(wheel.hashes.front(), {"", impossible})) {
      fail(download, refusal);
    }
  }
  run(download, install_with(wheel.hashes));
  return wheel;
}

} // namespace cuda_pathfinder::core
