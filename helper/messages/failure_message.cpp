#include "messages/failure_message.hpp"

#include "messages/remedies.hpp"
#include "messages/terms.hpp"

namespace cuda_pathfinder::core {
namespace {

// These keep a message within one screen.
constexpr std::size_t most_failures_shown = 5;
constexpr std::size_t most_rejections_shown = 3;

/// As in "cuSOLVER 12.0 from conda needs cusparse, which needs nvJitLink."
std::string describe_chain(const std::vector<DependencyLink>& chain) {
  return describe_package(*chain.front().user) + " needs " +
         join(texts_of(chain, [](const DependencyLink& link) { return link.dependency->name; }), ", which needs ") +
         ".";
}

Strings not_used_lines(const std::vector<Rejection>& rejected) {
  Strings lines;
  for (const Rejection& rejection : rejected) {
    if (lines.size() < most_rejections_shown) {
      add_unique(lines, "Not used: " + rejection.text() + ".");
    }
  }
  return lines;
}

} // namespace

Strings failure_message(const std::vector<NamedFailure>& failures, const Platform& target, PathWidth path_width) {
  // CMake and `doctor` indent the whole message by two columns.
  constexpr std::size_t width = screen_width - 2;
  Strings lines;
  Strings details_shown;
  Strings not_shown;
  std::vector<const Failure*> shown;
  for (std::size_t index = 0; index < failures.size(); ++index) {
    const auto& [name, failure] = failures[index];
    if (index >= most_failures_shown) {
      add_unique(not_shown, name);
      continue;
    }
    Strings sentences = failure->sentences;
    if (!failure->chain.empty()) {
      sentences.insert(sentences.begin(), describe_chain(failure->chain));
    }
    append(sentences, not_used_lines(failure->rejected));
    append(lines, wrap(name + ": " + sentences.front(), "", "    ", width, path_width));
    // Failures often have one cause, which is explained once.
    for (auto sentence = sentences.begin() + 1; sentence != sentences.end(); ++sentence) {
      if (!has(details_shown, *sentence)) {
        details_shown.push_back(*sentence);
        append(lines, wrap(*sentence, "  ", "    ", width, path_width));
      }
    }
    shown.push_back(failure);
  }
  append(lines, remedy_lines(shown, target));
  if (not_shown.size() == 1 && not_shown.front() == failures.front().name) {
    // These are all about one built file.
    lines.push_back("Problems not shown: " + std::to_string(failures.size() - most_failures_shown) + ".");
  } else if (!not_shown.empty()) {
    append(lines, wrap("Also not usable: " + join(not_shown, ", ") + ".", "", "    ", width, path_width));
  }
  std::transform(lines.begin(), lines.end(), lines.begin(), printable);
  return lines;
}

std::string failure_summary_with_fix(const Failure& failure, const Platform& target) {
  Strings parts = failure.sentences;
  for (const std::string& line : remedy_lines({&failure}, target)) {
    // Installing what is missing is always right. Other advice is a matter of choice, so it keeps its alternatives.
    if (starts_with(trim(line), "Or:") && !failure.missing.empty()) {
      break;
    }
    parts.emplace_back(trim(line));
  }
  return join(parts, " ");
}

} // namespace cuda_pathfinder::core
