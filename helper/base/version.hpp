// Versions of which only a part may be known, and the ranges that users ask for.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cuda_pathfinder::core {

class Version {
public:
  static constexpr int unknown = -1;

  Version() = default;
  Version(std::initializer_list<int> parts) : parts_(parts) {}
  explicit Version(std::vector<int> parts) : parts_(std::move(parts)) {}
  /// The numbers that `text` starts with, parted by `separator`. At most 6 numbers of at most 9 digits.
  static Version parse(std::string_view text, char separator = '.');

  [[nodiscard]] bool known() const { return !parts_.empty(); }
  [[nodiscard]] bool has_minor() const { return parts_.size() > 1; }
  [[nodiscard]] int part(std::size_t index) const { return index < parts_.size() ? parts_[index] : unknown; }
  [[nodiscard]] int major_number() const { return part(0); }
  [[nodiscard]] std::size_t size() const { return parts_.size(); }
  [[nodiscard]] Version first(std::size_t count) const;
  /// major.minor
  [[nodiscard]] Version release() const { return first(2); }
  /// Whether the parts that both know are equal.
  [[nodiscard]] bool agrees_with(const Version& other) const;
  /// Whether the majors are equal, or one of them is unknown.
  [[nodiscard]] bool has_same_major_as(const Version& other) const { return first(1).agrees_with(other); }
  /// Takes `other` if it agrees with this version and says more.
  void refine(const Version& other);
  [[nodiscard]] std::string text() const;

  bool operator==(const Version& other) const { return parts_ == other.parts_; }
  bool operator!=(const Version& other) const { return parts_ != other.parts_; }
  bool operator<(const Version& other) const { return parts_ < other.parts_; }

private:
  std::vector<int> parts_;
};

/// CUDA releases: `12`, `12.8`, `12.4...13.1`, `12.4...<13` or `12.4...`. The default holds every release.
class ReleaseRange {
public:
  static std::optional<ReleaseRange> parse(std::string_view text);

  /// Whether a release that agrees with `version` lies in the range.
  [[nodiscard]] bool admits(const Version& version) const;
  [[nodiscard]] bool excludes_some_minors_of(int major) const;
  [[nodiscard]] bool is_unlimited() const { return !lowest_.known(); }
  [[nodiscard]] const Version& lowest() const { return lowest_; }
  [[nodiscard]] const std::string& text() const { return text_; }

private:
  std::string text_;
  Version lowest_;
  Version highest_;
  bool excludes_highest_ = false;
};

} // namespace cuda_pathfinder::core
