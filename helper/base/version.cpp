#include "base/version.hpp"

#include "base/text.hpp"

namespace cuda_pathfinder::core {
namespace {

/// Stands for "any later number" in a range.
constexpr int highest_number = 999;

/// The release in a text that has a version and nothing else.
std::optional<Version> parse_whole_release(std::string_view text) {
  const Version version = Version::parse(text);
  if (!version.known() || version.text() != text) {
    return std::nullopt;
  }
  return version.release();
}

/// The first and the last release that a version may stand for. They differ if its minor is unknown.
Version earliest_release(const Version& version) {
  return version.has_minor() ? version.release() : Version{version.major_number(), 0};
}
Version latest_release(const Version& version) {
  return version.has_minor() ? version.release() : Version{version.major_number(), highest_number};
}

} // namespace

Version Version::parse(std::string_view text, char separator) {
  constexpr std::size_t most_parts = 6;
  constexpr std::size_t most_digits = 9; // so that the number fits into an int
  Version version;
  while (version.size() < most_parts) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    if (digits == 0 || digits > most_digits) {
      break;
    }
    int number = 0;
    for (const char digit : text.substr(0, digits)) {
      number = number * 10 + (digit - '0');
    }
    version.parts_.push_back(number);
    if (digits == text.size() || text[digits] != separator) {
      break;
    }
    text.remove_prefix(digits + 1);
  }
  return version;
}

Version Version::first(std::size_t count) const {
  Version result = *this;
  result.parts_.resize(std::min(count, size()));
  return result;
}

bool Version::agrees_with(const Version& other) const {
  const auto shared = static_cast<std::ptrdiff_t>(std::min(size(), other.size()));
  return std::equal(parts_.begin(), parts_.begin() + shared, other.parts_.begin());
}

void Version::refine(const Version& other) {
  if (other.size() > size() && agrees_with(other)) {
    *this = other;
  }
}

std::string Version::text() const {
  return join(texts_of(parts_, [](const int number) { return std::to_string(number); }), ".");
}

std::optional<ReleaseRange> ReleaseRange::parse(std::string_view text) {
  ReleaseRange range;
  text = trim(text);
  if (text.empty()) {
    return range;
  }
  range.text_ = text;
  const std::size_t dots = text.find("...");
  const std::optional<Version> lowest = parse_whole_release(text.substr(0, dots));
  std::optional<Version> highest = lowest;
  if (dots != std::string_view::npos) {
    const std::string_view end = text.substr(dots + 3);
    if (end.empty()) {
      highest = Version{highest_number};
      range.text_ = lowest.value_or(Version()).text() + " or later";
    } else if (starts_with(end, "<")) {
      highest = parse_whole_release(end.substr(1));
      range.excludes_highest_ = true;
    } else {
      highest = parse_whole_release(end);
    }
  }
  if (!lowest || !highest) {
    return std::nullopt;
  }
  range.lowest_ = *lowest;
  range.highest_ = *highest;
  if (!range.admits(earliest_release(*lowest))) {
    return std::nullopt;
  }
  return range;
}

bool ReleaseRange::admits(const Version& version) const {
  if (is_unlimited() || !version.known()) {
    return true;
  }
  if (latest_release(version) < earliest_release(lowest_)) {
    return false;
  }
  if (excludes_highest_) {
    return earliest_release(version) < earliest_release(highest_);
  }
  return !(latest_release(highest_) < earliest_release(version));
}

std::string ReleaseRange::argument() const {
  constexpr std::string_view open_end = " or later";
  const std::size_t end = text_.find(open_end);
  return end == std::string::npos ? text_ : text_.substr(0, end) + "...";
}

ReleaseRange ReleaseRange::starting_at(const Version& release) const {
  const std::string end = (excludes_highest_ ? "<" : "") + (highest_ == Version{highest_number} ? "" : highest_.text());
  return parse(release.text() + "..." + end).value_or(*this);
}

bool ReleaseRange::excludes_some_minors_of(int major) const {
  return !admits({major, 0}) || !admits({major, highest_number});
}

std::vector<int> ReleaseRange::admitted_minors(int major) const {
  std::vector<int> minors;
  for (int minor = 0; minor <= highest_minor; ++minor) {
    if (admits({major, minor})) {
      minors.push_back(minor);
    }
  }
  return minors;
}

} // namespace cuda_pathfinder::core
