#include "model/artifact.hpp"

#include "base/files.hpp"

namespace cuda_pathfinder::core {

std::string Artifact::directory() const {
  if (file_kind == FileKind::header) {
    return without_tail(file, component->header);
  }
  return parent_of(file);
}

std::string Artifact::soname() const { return binary == nullptr ? name_of(file) : binary->soname_or(name_of(file)); }

Version Artifact::reported_version() const {
  if (component->package->versioning == Versioning::cuda_release && !version.has_minor()) {
    return cuda;
  }
  return version;
}

bool same_release(const Artifact& left, const Artifact& right) {
  const bool is_one_package = left.component->package == right.component->package;
  const std::string_view mark = left.component->package->header_that_marks_release;
  if (is_one_package && !mark.empty() && same_content(under(left.directory(), mark), under(right.directory(), mark))) {
    return true;
  }
  // Within one package its own version decides, since a package such as cuDNN belongs to no CUDA minor.
  if (is_one_package && left.version.has_minor() && right.version.has_minor()) {
    return left.version.release() == right.version.release() && left.cuda.has_same_major_as(right.cuda);
  }
  return left.cuda.has_minor() && left.cuda == right.cuda;
}

} // namespace cuda_pathfinder::core
