#include "model/version_request.hpp"

#include "base/text.hpp"

namespace cuda_pathfinder::core {
namespace {

/// CMake compares versions as if missing numbers were 0.
Version padded_with_zeros(const Version& version) {
  constexpr std::size_t cmake_version_parts = 4;
  std::vector<int> parts;
  for (std::size_t index = 0; index < cmake_version_parts; ++index) {
    parts.push_back(std::max(version.part(index), 0));
  }
  return Version(parts);
}

} // namespace

VersionRequest VersionRequest::parse(const std::string& text, bool exact) {
  VersionRequest request;
  request.text = text;
  request.exact = exact;
  request.minimum = Version::parse(text);
  if (const std::size_t dots = text.find("..."); dots != std::string::npos) {
    const std::string end = text.substr(dots + 3);
    request.excludes_maximum = starts_with(end, "<");
    request.maximum = Version::parse(request.excludes_maximum ? end.substr(1) : end);
  }
  return request;
}

bool VersionRequest::accepts(const Version& version) const {
  if (exact) {
    return padded_with_zeros(version.first(minimum.size())) == padded_with_zeros(minimum);
  }
  const Version padded = padded_with_zeros(version);
  if (padded < padded_with_zeros(minimum)) {
    return false;
  }
  if (!maximum.known()) {
    return true;
  }
  const Version end = padded_with_zeros(maximum);
  return padded < end || (padded == end && !excludes_maximum);
}

std::string VersionRequest::as_release_range() const {
  if (maximum.known()) {
    return text;
  }
  if (!minimum.known() || minimum == Version{0}) {
    return {};
  }
  return minimum.release().text() + (exact ? "" : "...");
}

} // namespace cuda_pathfinder::core
