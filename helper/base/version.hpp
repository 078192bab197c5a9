// Versions of which only the first numbers may be known, and the ranges of releases that users ask for.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cuda_pathfinder::core {

/// A list of numbers such as 12.9.79. It is `12` if only the major is known, and empty if nothing is.
class Version {
public:
  static constexpr int unknown = -1;

  Version() = default;
  Version(std::initializer_list<int> parts) : parts_(parts) {}
  explicit Version(std::vector<int> parts) : parts_(std::move(parts)) {}
  /// The numbers at the start of `text`: at most 6, of at most 9 digits each. What follows them is ignored.
  static Version parse(std::string_view text, char separator = '.');

  [[nodiscard]] bool known() const { return !parts_.empty(); }
  [[nodiscard]] bool has_minor() const { return parts_.size() > 1; }
  /// One of the numbers, or `unknown`.
  [[nodiscard]] int part(std::size_t index) const { return index < parts_.size() ? parts_[index] : unknown; }
  [[nodiscard]] int major_number() const { return part(0); }
  [[nodiscard]] std::size_t size() const { return parts_.size(); }
  /// The first `count` numbers.
  [[nodiscard]] Version first(std::size_t count) const;
  /// The major and the minor.
  [[nodiscard]] Version release() const { return first(2); }
  /// Whether the numbers that both versions have are equal. So 12 agrees with 12.9, and an unknown version with any.
  [[nodiscard]] bool agrees_with(const Version& other) const;
  /// Whether the majors are equal, or one of them is unknown.
  [[nodiscard]] bool has_same_major_as(const Version& other) const { return first(1).agrees_with(other); }
  /// Becomes `other`, if that agrees with this version and has more numbers.
  void refine(const Version& other);
  [[nodiscard]] std::string text() const;

  bool operator==(const Version& other) const { return parts_ == other.parts_; }
  bool operator!=(const Version& other) const { return parts_ != other.parts_; }
  bool operator<(const Version& other) const { return parts_ < other.parts_; }

private:
  std::vector<int> parts_;
};

/// A range of CUDA releases, written as `12`, `12.8`, `12.4...13.1`, `12.4...<13` or `12.4...`.
/// A bound without a minor covers its whole major. The default range has every release.
class ReleaseRange {
public:
  static constexpr int highest_minor = 99;

  /// Not set if the text is not of one of those forms, or the range is empty.
  static std::optional<ReleaseRange> parse(std::string_view text);

  /// Whether `version` may be in the range. If its minor is unknown, it is enough that some minor is.
  [[nodiscard]] bool admits(const Version& version) const;
  [[nodiscard]] bool excludes_some_minors_of(int major) const;
  /// Those of the minors up to highest_minor that are in the range, lowest first.
  [[nodiscard]] std::vector<int> admitted_minors(int major) const;
  [[nodiscard]] bool is_unlimited() const { return !lowest_.known(); }
  [[nodiscard]] const Version& lowest() const { return lowest_; }
  /// For messages.
  [[nodiscard]] const std::string& text() const { return text_; }
  /// For commands, as parse() reads it. Empty for the default range.
  [[nodiscard]] std::string argument() const;
  /// This range without the releases before one that it admits.
  [[nodiscard]] ReleaseRange starting_at(const Version& release) const;

private:
  std::string text_;
  Version lowest_;
  Version highest_;
  bool excludes_highest_ = false;
};

} // namespace cuda_pathfinder::core
