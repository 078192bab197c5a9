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
      variables["UV_CACHE_DIR"] = download.cache_of_installer();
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

  std::vector<PinnedWheel> resolve_with_all_hashes() {
    const std::vector<PinnedWheel> pins = resolve();
    return with_hashes_from_directories(pins, directories_, PythonTools(uv_.python, uv_.machine));
  }

private:
  /// The command line wins over every uv.toml. `before_file` is the option that a further input needs, if any.
  ChildResult call(Strings arguments, const std::string& before_file = "") {
    arguments.insert(arguments.begin(), "pip");
    append(arguments, {"--no-deps", "--no-all-extras", "--resolution=highest", "--python", uv_.python});
    // Unlike `:all:`, a name wins over the setting `no-binary`.
    for (const WheelRequirement& wheel : download_.wheels) {
      arguments.push_back("--only-binary=" + wheel.name);
    }
    if (uv_.settings.uv_directory != uv_.machine.working_directory) {
      append(arguments, {"--directory", uv_.settings.uv_directory});
    }
    // Nothing turns the setting `extra` off, but it does no harm beside a project in which those extras are empty.
    if (const Strings extras = split(value_in_uv_settings(uv_.settings, "extra"), "[]\"', "); !extras.empty()) {
      append(arguments, words("--no-sources " + before_file));
      arguments.push_back(
          Installer::write(download_, "project/pyproject.toml",
                           "[project]\nname = 'none'\nversion = '1'\n[project.optional-dependencies]\n'" +
                               join(extras, "' = []\n'") + "' = []\n"));
    }
    if (const Platform& platform = download_.platform;
        platform != uv_.machine.host || !value_in_uv_settings(uv_.settings, "python-platform").empty()) {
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

  /// Returns what it has written into the file `name`, whose ending decides the format.
  std::string compile(Strings options, const std::string& input, const std::string& name) {
    const std::string output = under(download_.scratch, name);
    remove_file(output); // it would keep to what the file has
    options.insert(options.begin(), "compile");
    append(options, {"--quiet", "--no-universal", "--no-emit-marker-expression", "--output-file", output, input});
    uv_.check(download_, call(options));
    return read_start(output, answer_size_limit);
  }

  /// The lines of a pylock.toml with the URL and hash of each file that suits the platform. Empty for uv before 0.7,
  /// which writes none.
  std::string pylock_of(const std::vector<PinnedWheel>& pins) {
    if (uv_.version < Version{0, 7}) {
      return {};
    }
    const std::string ending = platform_tag_ending(download_.platform) + ".whl\"";
    const auto suits = [&](const std::string& line) { return contains(line, ending) || contains(line, "-any.whl\""); };
    return join(all_where(lines(compile({}, requirements_file(pins), "pylock.toml")), suits), "\n");
  }

  /// For an index that lists no SHA-256 hashes. uv computes that of a wheel which is asked for by its URL.
  void add_hash_by_download(PinnedWheel& pin) {
    for (const std::string& text : split(pylock_of({pin}), "\"")) {
      if (pin.hashes.empty() && ends_with(text, ".whl") && contains(text, "/")) {
        const std::string url = contains(text, "://") || is_absolute(text) ? text : under(download_.scratch, text);
        const std::string answer = compile(
            {"--generate-hashes"}, Installer::write(download_, "url.txt", pin.name + " @ " + url), "hashed.txt");
        pin.hashes = parse_lock(pin.text() + " " + answer.substr(std::min(answer.find("--hash="), answer.size())), "")
                         .wheels.at(0)
                         .hashes;
      }
    }
  }

  [[nodiscard]] bool is_in_a_directory(const PinnedWheel& pin) const {
    return has_any(directories_, [&](const std::string& directory) {
      return has_any(list_directory(directory),
                     [&](const std::string& name) { return wheel_in_file_name(name).text() == pin.text(); });
    });
  }

  std::vector<PinnedWheel> resolve() {
    const std::string file = "resolved.txt";
    std::vector<WheelRequirement> wheels = download_.wheels;
    for (WheelRequirement& wheel : wheels) {
      wheel.hashes.clear();
    }
    const std::string answer =
        compile({"--generate-hashes", "--emit-find-links"}, Installer::write(download_, "wanted.txt", wheels), file);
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
        const std::string path = path_in_file_url(line.substr(option.size()), uv_.machine.host);
        add_unique(directories_, is_absolute(path) ? path : under(uv_.settings.uv_directory, path));
      }
    }
    for (PinnedWheel& pin : pins) {
      if (pin.hashes.empty() && !is_in_a_directory(pin)) {
        add_hash_by_download(pin);
      }
    }
    return pins;
  }

  /// Leaves of each wheel's own hashes those that the installed file may have.
  void keep_hashes_of_platform(const std::vector<PinnedWheel>& pins, std::vector<DownloadedWheel>& wheels) {
    const auto is_in_doubt = [](const DownloadedWheel& wheel) { return wheel.own_hashes.size() > 1; };
    const auto keep_those_in = [&](const std::string& text) {
      for (DownloadedWheel& wheel : wheels) {
        const Strings listed =
            all_where(wheel.own_hashes, [&](const std::string& hash) { return contains(text, hash); });
        wheel.own_hashes = listed.empty() ? wheel.own_hashes : listed;
      }
    };
    if (has_any(wheels, is_in_doubt)) {
      keep_those_in(pylock_of(pins));
    }
    // If that has told nothing, a hash that only the lock file has is at least not the one.
    if (has_any(wheels, is_in_doubt) && !download_.wheels.front().hashes.empty()) {
      keep_those_in(requirements_text(resolve_with_all_hashes()));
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

std::vector<PinnedWheel> resolve_with_uv(Installer uv, const Download& download) {
  return UvDownload(std::move(uv), download).resolve_with_all_hashes();
}

std::vector<DownloadedWheel> get_with_uv(Installer uv, const Download& download) {
  return UvDownload(std::move(uv), download).run();
}

} // namespace cuda_pathfinder::core
