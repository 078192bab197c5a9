#include "fetch/lock_file.hpp"

#include "base/files.hpp"
#include "base/native_path.hpp"
#include "fetch/conda_packages.hpp"
#include "fetch/fetch_error.hpp"
#include "installs/wheel_names.hpp"
#include "installs/wheel_records.hpp"
#include <fstream>

namespace cuda_pathfinder::core {
namespace {

constexpr std::string_view hash_option = "--hash=sha256:";

/// The lines without their comments, and joined where they end in a backslash.
Strings logical_lines(std::string_view text) {
  Strings result;
  bool continues = false;
  for (const std::string& line : lines(text)) {
    const std::string content(trim(std::string_view(line).substr(0, line.find('#'))));
    if (!continues) {
      result.emplace_back();
    }
    continues = ends_with(content, "\\");
    result.back() += " " + replace_all(content.substr(0, content.size() - (continues ? 1 : 0)), "\t", " ");
  }
  return result;
}

bool consists_of(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

/// From a line such as `name[extra] == 1.2 ; condition --hash=sha256:ab`.
PinnedWheel parse_requirement(const std::string& line, const std::string& file) {
  const std::string requirement(trim(line.substr(0, std::min(line.find(';'), line.find(" --")))));
  const std::size_t equals = requirement.find("==");
  PinnedWheel wheel{normal_project_name(trim(requirement.substr(0, std::min(requirement.find('['), equals)))), ""};
  if (equals != std::string::npos) {
    wheel.version = lower(trim(requirement.substr(equals + 2)));
  }
  // Both become part of a path in the cache, and of an installer's arguments.
  if (!consists_of(wheel.name, "abcdefghijklmnopqrstuvwxyz0123456789-") || starts_with(wheel.name, "-") ||
      !consists_of(wheel.version, "abcdefghijklmnopqrstuvwxyz0123456789.") || !is_digit(wheel.version.front())) {
    const std::string shown = (requirement.empty() ? std::string(trim(line)) : requirement).substr(0, 100);
    throw fetch_error::lock_file_invalid(file, "has \"" + shown + "\", which is not of the form <project>==<version>.");
  }
  for (const std::string& word : words(replace_all(lower(line), "--hash ", "--hash="))) {
    if (starts_with(word, hash_option) && consists_of(word.substr(hash_option.size()), "0123456789abcdef")) {
      add_unique(wheel.hashes, word.substr(hash_option.size()));
    }
  }
  std::sort(wheel.hashes.begin(), wheel.hashes.end());
  return wheel;
}

} // namespace

std::vector<PinnedWheel> parse_requirements(std::string_view text, const std::string& file) {
  std::vector<PinnedWheel> wheels;
  for (const std::string& line : logical_lines(text)) {
    const Strings parts = split(line, " =");
    if (!parts.empty() &&
        !is_one_of(parts.front(), {"-i", "--index-url", "--extra-index-url", "-f", "--find-links", "--no-index",
                                   "--trusted-host", "--only-binary", "--require-hashes"})) {
      wheels.push_back(parse_requirement(line, file));
    }
  }
  return wheels;
}

std::vector<PinnedWheel> read_lock_file(const std::string& file) {
  constexpr std::size_t size_limit = 1U << 20U;
  Bytes bytes = Bytes::of_file(file);
  if (!bytes.readable() || bytes.size() > size_limit) {
    throw fetch_error::lock_file_not_readable(file);
  }
  parse_conda_lock(bytes.read(0, size_limit), file); // so that a fault in those lines shows at once
  std::vector<PinnedWheel> wheels;
  for (const PinnedWheel& wheel : parse_requirements(bytes.read(0, size_limit), file)) {
    const auto has_same_name = [&](const PinnedWheel& other) { return other.name == wheel.name; };
    if (!is_in_catalog(wheel.name)) {
      throw fetch_error::lock_file_invalid(
          file, "names " + wheel.name + ", which is not one of NVIDIA's wheels that CudaPathfinder knows.");
    }
    if (wheel.hashes.empty()) {
      throw fetch_error::lock_file_invalid(file, "has no --hash=sha256: for " + wheel.text() + ".");
    }
    if (has_any(wheels, has_same_name)) {
      throw fetch_error::lock_file_invalid(file, "names " + wheel.name + " twice.");
    }
    wheels.push_back(wheel);
  }
  return wheels;
}

std::string requirements_text(const std::vector<PinnedWheel>& wheels) {
  std::map<std::string, Strings> hashes_by_requirement;
  for (const PinnedWheel& wheel : wheels) {
    add_all_unique(hashes_by_requirement[wheel.text()], wheel.hashes);
  }
  std::string text;
  for (auto& [requirement, hashes] : hashes_by_requirement) {
    std::sort(hashes.begin(), hashes.end());
    text += requirement;
    for (const std::string& hash : hashes) {
      text.append(" \\\n    ").append(hash_option).append(hash);
    }
    text += "\n";
  }
  return text;
}

std::string lock_file_text(const std::string& requirements) {
  return "# The wheels that CudaPathfinder fetches for this project. To update it, move it away and configure "
         "again.\n" +
         requirements;
}

void write_new_lock_file(const std::string& file, const std::string& text) {
  constexpr int most_links = 40;
  std::string path = file;
  for (int count = 0; count < most_links && is_link(path); ++count) {
    const std::string target = link_target(path);
    path = is_absolute(target) ? target : under(parent_of(path), target);
  }
  if (write_new_file(path, text) || read_start(path, text.size() + 1) == text) {
    return;
  }
  if (file_type(path) == FileType::missing) {
    throw std::runtime_error("Cannot write the lock file " + file +
                             ".\nFix: set CudaPathfinder_LOCK_FILE (--lock-file) to a path in a writable directory.");
  }
  throw std::runtime_error("The lock file " + file + " appeared while the search was running, and was left as it is." +
                           "\nFix: repeat the command, which then obeys that file.");
}

void add_to_lock_file(const std::string& file, const std::string& text) {
  std::ofstream stream(native_path(file), std::ios::binary | std::ios::app);
  // The blank line also ends a last line that has no line end.
  if (!(stream << '\n' << text << std::flush)) {
    throw std::runtime_error("Cannot write the lock file " + file + ".");
  }
}

} // namespace cuda_pathfinder::core
