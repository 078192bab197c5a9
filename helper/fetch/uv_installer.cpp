#include "fetch/installer.hpp"

#include "base/files.hpp"
#include "fetch/installer_errors.hpp"
#include "fetch/lock_text.hpp"
#include "fetch/wheel_files.hpp"
#include "installs/wheel_records.hpp"

#include <future>

namespace cuda_pathfinder::core {
namespace {

constexpr std::size_t answer_size_limit = 1U << 20U;

/// Any other text stays as it is.
std::string path_in_file_url(const std::string& location, const Platform& host) {
  const std::string start = host.windows() ? "file:///" : "file://";
  if (!starts_with(location, start)) {
    return location;
  }
  std::string path = location.substr(start.size());
  for (std::size_t at = path.find('%'); at != std::string::npos; at = path.find('%', at + 1)) {
    constexpr int hexadecimal = 16;
    path.replace(at, 3, 1, static_cast<char>(std::strtol(path.substr(at + 1, 2).c_str(), nullptr, hexadecimal)));
  }
  return path;
}

/// uv tells no hash of a wheel in a plain directory.
std::vector<PinnedWheel> with_hashes_from_directories(const std::vector<PinnedWheel>& pins, const Strings& directories,
                                                      const PythonTools& tools) {
  std::vector<PinnedWheel> hashed = pins;
  for (const std::string& directory : directories) {
    Strings names;
    std::vector<PinnedWheel*> owners;
    for (const std::string& name : list_directory(directory)) {
      const PinnedWheel of_file = wheel_in_file_name(name);
      for (std::size_t index = 0; index < pins.size(); ++index) {
        if (pins[index].hashes.empty() && pins[index].text() == of_file.text()) {
          names.push_back(name);
          owners.push_back(&hashed[index]);
        }
      }
    }
    const std::vector<FileHash> hashes = tools.hashes_of(directory, names);
    for (std::size_t index = 0; index < names.size(); ++index) {
      owners[index]->add_hashes(words(hashes[index].hexadecimal));
    }
  }
  return hashed;
}

/// uv has no command that only downloads. So it first tells versions and hashes, and then installs files that have
/// them.
class UvDownload {
public:
  UvDownload(Installer uv, const Download& download)
      : uv_(std::move(uv)), download_(download), has_users_cache_(!uv_.machine.variable("UV_CACHE_DIR").empty()) {
    Variables& variables = uv_.machine.variables;
    for (const char* name : {"UV_CONSTRAINT", "UV_OVERRIDE", "UV_EXCLUDE", "UV_REQUIRE_HASHES", "UV_NO_VERIFY_HASHES",
                             "UV_COMPILE_BYTECODE", "UV_PRERELEASE", "UV_TORCH_BACKEND", "UV_NO_CACHE"}) {
      variables.erase(name);
    }
    if (!has_users_cache_) {
      variables["UV_CACHE_DIR"] = under(parent_of(download.scratch), "uv");
    }
  }

  std::vector<DownloadedWheel> run() {
    const std::vector<PinnedWheel> pins = download_.wheels.front().hashes.empty() ? resolve() : given_pins();
    // Hashing the files of a plain directory takes a quarter of the time of unpacking them, so both go on at once.
    auto hashed = std::async(std::launch::async, with_hashes_from_directories, pins, directories_,
                             PythonTools(uv_.python, uv_.machine));
    const std::string target = under(download_.scratch, "target");
    // A link into the user's own cache of uv would share its files with their environments.
    uv_.check(download_, call({"install", "--verify-hashes", "--no-require-hashes", "--no-compile-bytecode",
                               has_users_cache_ ? "--link-mode=copy" : "--link-mode=hardlink", "--target", target, "-r",
                               requirements_file(pins)},
                              "-r"));
    std::vector<DownloadedWheel> wheels;
    for (const PinnedWheel& pin : hashed.get()) {
      if (pin.hashes.empty()) {
        uv_.fail(download_, "tells no SHA-256 hash of " + pin.text());
      }
      wheels.push_back({pin, pin.hashes, under(download_.scratch, pin.name)});
    }
    keep_hashes_of_platform(pins, wheels);
    return separate(target, wheels);
  }

private:
  /// The command line wins over every uv.toml. `before_file` is the option that a further input needs, if any.
  ChildResult call(Strings arguments, const std::string& before_file = "") {
    arguments.insert(arguments.begin(), "pip");
    append(arguments, {"--no-deps", "--resolution=highest", "--python", uv_.python});
    // Unlike `:all:`, a name wins over the setting `no-binary`.
    for (const WheelRequirement& wheel : download_.wheels) {
      arguments.push_back("--only-binary=" + wheel.name);
    }
    // Nothing turns the settings about extras off, but they do no harm with a project that has none.
    if (contains(uv_.settings.of_uv, "extra")) {
      append(arguments, words("--no-sources --all-extras " + before_file));
      arguments.push_back(
          Installer::write(download_, "project/pyproject.toml", "[project]\nname = 'none'\nversion = '1'\n"));
    }
    if (const Platform& platform = download_.platform;
        platform != uv_.machine.host || contains(uv_.settings.of_uv, "python-platform")) {
      const std::string system =
          platform.windows() ? "-pc-windows-msvc" : "-manylinux_2_" + std::to_string(target_glibc_minor);
      append(arguments, {"--python-platform", platform.processor() + system});
    }
    ChildResult result = uv_.try_to_run(download_, arguments);
    // pip trusts the system's certificates, and uv by default only its own.
    if (result.failure && reports_unknown_certificate(result.output)) {
      uv_.machine.variables["UV_NATIVE_TLS"] = uv_.machine.variables["UV_SYSTEM_CERTS"] = "1";
      result = uv_.try_to_run(download_, arguments);
    }
    return result;
  }

  [[nodiscard]] std::string requirements_file(const std::vector<PinnedWheel>& pins) const {
    std::vector<WheelRequirement> requirements;
    std::transform(pins.begin(), pins.end(), std::back_inserter(requirements), std::mem_fn(&PinnedWheel::requirement));
    return Installer::write(download_, "pinned.txt", requirements);
  }

  [[nodiscard]] std::vector<PinnedWheel> given_pins() const {
    std::vector<PinnedWheel> pins;
    for (const WheelRequirement& wheel : download_.wheels) {
      pins.push_back({wheel.name, wheel.exact, wheel.hashes});
    }
    return pins;
  }

  std::vector<PinnedWheel> resolve() {
    const std::string file = under(download_.scratch, "resolved.txt");
    uv_.check(download_, call({"compile", "--quiet", "--generate-hashes", "--emit-find-links", "--output-file", file,
                               Installer::write(download_, "wanted.txt", download_.wheels)}));
    const std::string answer = read_start(file, answer_size_limit);
    const std::vector<PinnedWheel> resolved = parse_lock(answer, file).wheels;
    std::vector<PinnedWheel> pins;
    for (const WheelRequirement& wanted : download_.wheels) {
      const PinnedWheel* pin = first_where(resolved, [&](const PinnedWheel& each) { return each.name == wanted.name; });
      if (pin == nullptr || !wanted.admits(Version::parse(pin->version))) {
        uv_.fail(download_, "has a setting that leaves out or overrides " + wanted.text());
      }
      pins.push_back(*pin);
    }
    for (const std::string& line : lines(answer)) {
      if (constexpr std::string_view option = "--find-links "; starts_with(line, option)) {
        directories_.push_back(uv_.machine.absolute(path_in_file_url(line.substr(option.size()), uv_.machine.host)));
      }
    }
    return pins;
  }

  /// A pylock.toml has only the files that suit the platform. uv before 0.7 writes none, and then any hash may be the
  /// one.
  void keep_hashes_of_platform(const std::vector<PinnedWheel>& pins, std::vector<DownloadedWheel>& wheels) {
    if (!has_any(wheels, [](const DownloadedWheel& wheel) { return wheel.own_hashes.size() > 1; })) {
      return;
    }
    const std::string file = under(download_.scratch, "pylock.toml");
    call({"compile", "--quiet", "--no-universal", "--output-file", file, requirements_file(pins)});
    const std::string answer = read_start(file, answer_size_limit);
    for (DownloadedWheel& wheel : wheels) {
      const Strings listed =
          all_where(wheel.own_hashes, [&](const std::string& hash) { return contains(answer, hash); });
      wheel.own_hashes = listed.empty() ? wheel.own_hashes : listed;
    }
  }

  [[nodiscard]] std::vector<DownloadedWheel> separate(const std::string& target,
                                                      const std::vector<DownloadedWheel>& wheels) const {
    WheelRecords records(target);
    std::map<std::string, std::vector<RecordedFile>> files_by_directory;
    for (const DownloadedWheel& wheel : wheels) {
      const InstalledWheel* installed = records.find(wheel.pin.name);
      if (installed == nullptr || installed->version != Version::parse(wheel.pin.version)) {
        uv_.fail(download_, "has a setting that leaves out or overrides " + wheel.pin.text());
      }
      files_by_directory[wheel.files] = files_in_record(installed->listing());
    }
    if (const std::string error = move_wheels_apart(target, files_by_directory); !error.empty()) {
      throw fetch_error::cache_not_writable(download_.scratch, error);
    }
    return all_where(wheels, [](const DownloadedWheel& wheel) { return is_directory(wheel.files); });
  }

  Installer uv_;
  const Download& download_;
  bool has_users_cache_;
  Strings directories_; ///< those of the setting `find-links`
};

} // namespace

std::vector<DownloadedWheel> get_with_uv(Installer uv, const Download& download) {
  return UvDownload(std::move(uv), download).run();
}

} // namespace cuda_pathfinder::core
