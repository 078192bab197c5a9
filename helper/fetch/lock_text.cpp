#include "fetch/lock_text.hpp"

#include "fetch/lock_errors.hpp"
#include "installs/wheel_records.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::string_view hash_option = "--hash=sha256:";
constexpr std::string_view conda_mark = "conda-package:";

/// A requirement with all its lines, or any other line.
struct LockEntry {
  int line_number = 0;
  std::string text;    ///< as it is in the file
  std::string content; ///< on one line, without comments and backslashes
  Strings comments;    ///< those on its lines
  bool is_conda = false;

  [[nodiscard]] bool is_package() const {
    const Strings parts = split(content, " =");
    return !parts.empty() && !is_one_of(parts.front(), {"-i", "--index-url", "--extra-index-url", "-f", "--find-links",
                                                        "--no-index", "--trusted-host", "--only-binary", "--no-binary",
                                                        "--prefer-binary", "--pre", "--require-hashes"});
  }
  /// The name, extras, version and condition.
  [[nodiscard]] std::string head() const { return std::string(trim(content.substr(0, content.find(" --")))); }
};

/// Each line with its line end, of any of the three kinds.
std::vector<std::string_view> whole_lines(std::string_view text) {
  std::vector<std::string_view> result;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1);
    result.push_back(text.substr(0, end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
    text.remove_prefix(result.back().size());
  }
  return result;
}

LockEntry entry_of_line(std::string_view line) {
  LockEntry entry;
  entry.text = line;
  line = trim(line.substr(starts_with(line, byte_order_mark) ? byte_order_mark.size() : 0));
  if (starts_with(line, "#") && starts_with(trim(line.substr(1)), conda_mark)) {
    entry.is_conda = true;
    line = trim(line.substr(1)).substr(conda_mark.size());
  }
  const std::size_t comment = std::min(line.find('#'), line.size());
  if (comment < line.size()) {
    entry.comments.emplace_back(line.substr(comment));
  }
  entry.content = trim(replace_all(replace_all(line.substr(0, comment), "\t", " "), "\\", " "));
  return entry;
}

/// A line of hashes belongs to the requirement before it, whether or not an editor has left the backslashes right.
std::vector<LockEntry> entries_of(std::string_view text) {
  std::vector<LockEntry> entries;
  std::optional<std::size_t> last_with_content;
  int line_number = 0;
  for (const std::string_view line : whole_lines(text)) {
    entries.push_back(entry_of_line(line));
    entries.back().line_number = ++line_number;
    const std::string content = entries.back().content;
    if (last_with_content && (starts_with(content, "--hash") || starts_with(content, ";"))) {
      LockEntry& continued = entries[*last_with_content];
      continued.content += " " + content;
      for (std::size_t index = *last_with_content + 1; index < entries.size(); ++index) {
        continued.text += entries[index].text;
        append(continued.comments, entries[index].comments);
      }
      entries.resize(*last_with_content + 1);
    } else if (!content.empty()) {
      last_with_content = entries.size() - 1;
    }
  }
  return entries;
}

bool consists_of(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

/// From content such as `name[extra] == 1.2 ; condition --hash=sha256:ab`.
PinnedWheel package_of(const LockEntry& entry, const std::string& file) {
  const std::string head = entry.head();
  const std::string requirement(trim(head.substr(0, head.find(';'))));
  const std::size_t equals = requirement.find("==");
  PinnedWheel wheel{normal_project_name(trim(requirement.substr(0, std::min(requirement.find('['), equals)))), ""};
  if (equals != std::string::npos) {
    wheel.version = lower(trim(requirement.substr(equals + 2)));
  }
  // Both become part of a path in the cache, and of an installer's arguments.
  if (!consists_of(wheel.name, "abcdefghijklmnopqrstuvwxyz0123456789-") || starts_with(wheel.name, "-") ||
      !consists_of(wheel.version, "abcdefghijklmnopqrstuvwxyz0123456789.") || !is_digit(wheel.version.front())) {
    throw fetch_error::lock_line_invalid(file, entry.line_number, head, "<project>==<version>");
  }
  Strings hashes;
  for (const std::string& word :
       words(replace_all(join(words(lower(entry.content.substr(head.size()))), " "), "--hash ", "--hash="))) {
    if (starts_with(word, hash_option) && consists_of(word.substr(hash_option.size()), "0123456789abcdef")) {
      hashes.push_back(word.substr(hash_option.size()));
    } else if (!starts_with(word, "--hash=sha384:") && !starts_with(word, "--hash=sha512:")) {
      throw fetch_error::lock_line_invalid(file, entry.line_number, word, "--hash=sha256:<hexadecimal digits>");
    }
  }
  std::sort(hashes.begin(), hashes.end());
  hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
  wheel.hashes = hashes;
  return wheel;
}

std::string lines_of_hashes(const Strings& hashes) {
  return join(texts_of(hashes, [](const std::string& hash) { return " \\\n    " + std::string(hash_option) + hash; }),
              "") +
         "\n";
}

/// The lines for an entry whose package has become `wanted`, or has gone if that is null.
std::string rewritten(const LockEntry& entry, const PinnedWheel* wanted) {
  std::string text;
  // pip takes no comment between the lines of a requirement.
  for (const std::string& comment : entry.comments) {
    text += comment + "\n";
  }
  if (wanted == nullptr) {
    return text;
  }
  const std::string head = entry.head();
  const std::size_t condition = head.find(';');
  return text + std::string(trim(head.substr(0, head.find("==")))) + "==" + wanted->version +
         (condition == std::string::npos ? "" : " " + head.substr(condition)) + lines_of_hashes(wanted->hashes);
}

} // namespace

const PinnedWheel* LockedPackages::wheel(const std::string& name) const {
  return first_where(wheels, [&](const PinnedWheel& pin) { return pin.name == name; });
}

LockedPackages parse_lock(std::string_view text, const std::string& file) {
  if (contains(text, std::string_view("\0", 1))) {
    throw fetch_error::lock_file_not_utf8(file);
  }
  LockedPackages packages;
  for (const LockEntry& entry : entries_of(text)) {
    if (!entry.is_package()) {
      continue;
    }
    const PinnedWheel package = package_of(entry, file);
    if (entry.is_conda && package.hashes.size() != 1) {
      throw fetch_error::lock_file_invalid(file, "must have exactly one --hash=sha256: for " + package.text() + ".");
    }
    if (entry.is_conda) {
      packages.conda.push_back(package);
    } else if (PinnedWheel* same = first_where(packages.wheels, [&](const PinnedWheel& each) {
                 return each.name == package.name && each.version == package.version;
               })) {
      same->add_hashes(package.hashes);
    } else {
      packages.wheels.push_back(package);
    }
  }
  return packages;
}

std::string requirements_text(const std::vector<PinnedWheel>& wheels) {
  std::map<std::string, PinnedWheel> by_requirement;
  for (const PinnedWheel& wheel : wheels) {
    by_requirement[wheel.text()].add_hashes(wheel.hashes);
  }
  return join(
      texts_of(by_requirement, [](const auto& each) { return each.first + lines_of_hashes(each.second.hashes); }), "");
}

std::string lines_of_lock(const LockedPackages& packages) {
  std::string text = requirements_text(packages.wheels);
  for (const PinnedWheel& package : packages.conda) {
    text += "# " + std::string(conda_mark) + " " + package.text() + " " + std::string(hash_option) +
            package.hashes.front() + "\n";
  }
  return text;
}

std::string new_lock_text(const std::string& lines) {
  return "# What CudaPathfinder fetches for this project. `cuda-pathfinder lock` adds to it and updates it.\n" + lines;
}

std::string changed_lock_text(std::string_view text, const LockedPackages& packages) {
  const char* line_end = contains(text, "\r\n") ? "\r\n" : "\n";
  LockedPackages to_add = packages;
  std::string result;
  for (const LockEntry& entry : entries_of(text)) {
    if (!entry.is_package()) {
      result += entry.text;
      continue;
    }
    const PinnedWheel old = package_of(entry, "");
    const auto is_same = [&](const PinnedWheel& each) {
      return each.name == old.name && each.version == old.version && each.hashes == old.hashes;
    };
    std::vector<PinnedWheel>& left = entry.is_conda ? to_add.conda : to_add.wheels;
    const auto wanted = std::find_if(left.begin(), left.end(), [&](const PinnedWheel& each) {
      return entry.is_conda ? is_same(each) : each.name == old.name;
    });
    if (wanted == left.end()) {
      result += replace_all(rewritten(entry, nullptr), "\n", line_end);
    } else {
      result += is_same(*wanted) ? entry.text : replace_all(rewritten(entry, &*wanted), "\n", line_end);
      left.erase(wanted);
    }
  }
  if (!to_add.empty()) {
    // An empty line keeps a stray backslash from joining the new lines to the old.
    const bool has_open_end = !result.empty() && (result.back() != '\n' || ends_with(trim(result), "\\"));
    result += (has_open_end ? line_end : "") + replace_all(lines_of_lock(to_add), "\n", line_end);
  }
  return result;
}

} // namespace cuda_pathfinder::core
