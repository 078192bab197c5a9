#include "installs/toolkit_manifest.hpp"

#include "base/text.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The JSON text that follows `"key" :`.
std::string_view after_json_key(std::string_view text, const std::string& key) {
  const std::string quoted = "\"" + key + "\"";
  for (std::size_t at = text.find(quoted); at != std::string_view::npos; at = text.find(quoted, at + 1)) {
    if (const std::string_view rest = trim(text.substr(at + quoted.size())); starts_with(rest, ":")) {
      return trim(rest.substr(1));
    }
  }
  return {};
}

} // namespace

Version version_in_manifest(std::string_view text, const std::string& key) {
  const std::string_view entry = after_json_key(text, key);
  const std::string_view value = after_json_key(entry.substr(0, entry.find('}')), "version");
  if (!starts_with(entry, "{") || !starts_with(value, "\"")) {
    return {};
  }
  return Version::parse(value.substr(1));
}

} // namespace cuda_pathfinder::core
