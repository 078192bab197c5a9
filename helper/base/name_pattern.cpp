#include "base/name_pattern.hpp"

#include "base/text.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::string_view version_characters = "0123456789._";

/// Takes `prefix` off the front of `name`, and says whether it was there.
bool consume_ignoring_case(std::string_view& name, std::string_view prefix) {
  if (!equal_ignoring_case(name.substr(0, prefix.size()), prefix)) {
    return false;
  }
  name.remove_prefix(prefix.size());
  return true;
}

} // namespace

NamePattern::NamePattern(std::initializer_list<Part> parts) {
  for (const Part& part : parts) {
    append(part);
  }
}

void NamePattern::append(const Part& part) {
  if (part.placeholder) {
    rest_.push_back({*part.placeholder, ""});
  } else if (rest_.empty()) {
    start_ += part.text;
  } else {
    rest_.back().text_after += part.text;
  }
}

bool NamePattern::matches(std::string_view name) const {
  return consume_ignoring_case(name, start_) && matches_from(0, name);
}

// Tries each length that the segment's placeholder could have.
bool NamePattern::matches_from(std::size_t segment, std::string_view name) const {
  if (segment == rest_.size()) {
    return name.empty();
  }
  std::size_t shortest = 0;
  std::size_t longest = name.size();
  if (rest_[segment].placeholder != Placeholder::any_text) {
    shortest = 1;
    longest = std::min(name.find_first_not_of(version_characters), name.size());
  }
  for (std::size_t length = shortest; length <= longest; ++length) {
    std::string_view after = name.substr(length);
    if (consume_ignoring_case(after, rest_[segment].text_after) && matches_from(segment + 1, after)) {
      return true;
    }
  }
  return false;
}

NamePattern NamePattern::with_version(const Version& version) const {
  NamePattern result{start_};
  for (const Segment& segment : rest_) {
    if (segment.placeholder == Placeholder::major_number && version.known()) {
      result.append(std::to_string(version.major_number()));
    } else if (segment.placeholder == Placeholder::minor_number && version.has_minor()) {
      result.append(std::to_string(version.part(1)));
    } else {
      result.append(segment.placeholder);
    }
    result.append(segment.text_after);
  }
  return result;
}

bool NamePattern::has_placeholder(Placeholder placeholder) const {
  return has_any(rest_, [&](const Segment& segment) { return segment.placeholder == placeholder; });
}

std::string NamePattern::text(char version_mark) const {
  std::string result = start_;
  for (const Segment& segment : rest_) {
    result += segment.placeholder == Placeholder::any_text ? '*' : version_mark;
    result += segment.text_after;
  }
  return result;
}

bool is_version_text(std::string_view text) {
  return !text.empty() && text.find_first_not_of(version_characters) == std::string_view::npos;
}

} // namespace cuda_pathfinder::core
