#include "base/version.hpp"

#include "base/text.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr int highest_minor = 999;

std::optional<Version> whole_version(std::string_view text) {
  const Version version = Version::parse(text);
  return version.known() && version.text() == text ? std::optional(version.release()) : std::nullopt;
}

Version with_minor(const Version& version, int minor) {
  return version.has_minor() ? version.release() : Version{version.major_number(), minor};
}

} // namespace

Version Version::parse(std::string_view text, char separator) {
  Version version;
  std::size_t at = 0;
  while (version.size() < 6 && at < text.size() && is_digit(text[at])) {
    int number = 0;
    for (int digits = 0; at < text.size() && is_digit(text[at]); ++at) {
      if (++digits > 9) {
        return version;
      }
      number = number * 10 + (text[at] - '0');
    }
    version.parts_.push_back(number);
    if (at >= text.size() || text[at++] != separator) {
      break;
    }
  }
  return version;
}

Version Version::first(std::size_t count) const {
  Version result = *this;
  result.parts_.resize(std::min(count, size()));
  return result;
}

bool Version::agrees_with(const Version& other) const { return first(other.size()) == other.first(size()); }

void Version::refine(const Version& other) {
  if (other.size() > size() && agrees_with(other)) {
    *this = other;
  }
}

std::string Version::text() const {
  std::string result;
  for (const int number : parts_) {
    result += (result.empty() ? "" : ".") + std::to_string(number);
  }
  return result;
}

std::optional<ReleaseRange> ReleaseRange::parse(std::string_view text) {
  ReleaseRange range;
  text = trim(text);
  range.text_ = text;
  if (text.empty()) {
    return range;
  }
  const std::size_t dots = text.find("...");
  std::string_view end = dots == std::string_view::npos ? text : text.substr(dots + 3);
  range.excludes_highest_ = dots != std::string_view::npos && starts_with(end, "<");
  end.remove_prefix(range.excludes_highest_ ? 1 : 0);
  const auto lowest = whole_version(text.substr(0, dots));
  const auto highest = end.empty() && !range.excludes_highest_ ? Version{highest_minor} : whole_version(end);
  if (!lowest || !highest) {
    return std::nullopt;
  }
  range.text_ = end.empty() ? lowest->text() + " or later" : range.text_;
  range.lowest_ = *lowest;
  range.highest_ = *highest;
  return range.admits(with_minor(*lowest, 0)) ? std::optional(range) : std::nullopt;
}

bool ReleaseRange::admits(const Version& version) const {
  if (!lowest_.known() || !version.known()) {
    return true;
  }
  if (with_minor(version, highest_minor) < with_minor(lowest_, 0)) {
    return false;
  }
  const Version least = with_minor(version, 0);
  return excludes_highest_ ? least < with_minor(highest_, 0) : !(with_minor(highest_, highest_minor) < least);
}

bool ReleaseRange::excludes_some_minors_of(int major) const {
  return !admits({major, 0}) || !admits({major, highest_minor});
}

} // namespace cuda_pathfinder::core
