#include "installs/file_release.hpp"

#include "base/files.hpp"
#include "base/paths.hpp"

namespace cuda_pathfinder::core {

void learn_version(Versioning versioning, const Version& more, Version& version, Version& cuda) {
  if (versioning != Versioning::cuda_release) {
    version.refine(more);
  } else if (more.major_number() >= lowest_plausible_major && more.agrees_with(cuda)) {
    version.refine(more);
    cuda.refine(version.release());
  }
}

Version major_in_name(const std::string& name) {
  constexpr std::string_view marker = "cuda";
  for (std::size_t at = name.find(marker, 1); at != std::string::npos; at = name.find(marker, at + 1)) {
    const int major = Version::parse(name.substr(at + marker.size())).major_number();
    const bool starts_word = name[at - 1] == '_' || name[at - 1] == '-';
    if (starts_word && major >= lowest_plausible_major && major <= highest_plausible_major) {
      return {major};
    }
  }
  return {};
}

bool is_among_stubs(const std::string& file) {
  return ends_with(parent_of(file), "/stubs") || (is_link(file) && ends_with(parent_of(real_path(file)), "/stubs"));
}

bool is_older_than_headers(const Version& of_library, const Version& of_headers) {
  return of_library.has_minor() && of_library.release() < of_headers.release();
}

} // namespace cuda_pathfinder::core
