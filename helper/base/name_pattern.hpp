// File names with parts that vary, such as the version in `cupti64_2025.3.1.dll`.
#pragma once

#include "base/version.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cuda_pathfinder::core {

/// A part of a name that is not fixed text.
enum class Placeholder {
  any_text,     ///< any characters, or none
  any_version,  ///< one or more digits, dots and underscores
  major_number, ///< filled in by NamePattern::with_version; until then it is like any_version
  minor_number, ///< likewise
};

/// A sequence of fixed text and placeholders, written as `{"cupti64_", Placeholder::any_version, ".dll"}`.
/// No character of the text has a special meaning.
class NamePattern {
public:
  /// One element of the list that a pattern is written as.
  struct Part {
    Part(const char* fixed) : text(fixed) {}
    Part(std::string_view fixed) : text(fixed) {}
    Part(const std::string& fixed) : text(fixed) {}
    Part(Placeholder variable) : placeholder(variable) {}

    std::string_view text;
    std::optional<Placeholder> placeholder;
  };

  NamePattern(std::initializer_list<Part> parts);

  /// Whether the pattern has no placeholder, and so stands for one name.
  [[nodiscard]] bool is_exact() const { return rest_.empty(); }
  /// The text before the first placeholder. For an exact pattern, that is the whole name.
  [[nodiscard]] const std::string& start() const { return start_; }
  /// Whether `name` fits the pattern. Letter case is ignored, as Windows ignores it.
  [[nodiscard]] bool matches(std::string_view name) const;
  /// This pattern with the major and minor numbers filled in, as far as `version` knows them.
  [[nodiscard]] NamePattern with_version(const Version& version) const;
  [[nodiscard]] bool has_placeholder(Placeholder placeholder) const;
  /// The pattern for display, with `*` for any text and `version_mark` for a version.
  [[nodiscard]] std::string text(char version_mark = '*') const;

private:
  struct Segment {
    Placeholder placeholder;
    std::string text_after;
  };

  void append(const Part& part);
  [[nodiscard]] bool matches_from(std::size_t segment, std::string_view name) const;

  std::string start_;
  std::vector<Segment> rest_;
};

/// Whether `text` has only the characters that Placeholder::any_version stands for, and is not empty.
bool is_version_text(std::string_view text);

} // namespace cuda_pathfinder::core
