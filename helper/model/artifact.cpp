#include "model/artifact.hpp"

namespace cuda_pathfinder::core {

std::string Artifact::directory() const {
  if (file_kind == FileKind::header) {
    return without_tail(file, component->header);
  }
  return parent_of(file);
}

std::string Artifact::soname() const {
  if (binary == nullptr || binary->soname.empty()) {
    return name_of(file);
  }
  return binary->soname;
}

Version Artifact::reported_version() const {
  if (component->package->versioning == Versioning::cuda_release && !version.has_minor()) {
    return cuda;
  }
  return version;
}

bool same_release(const Artifact& left, const Artifact& right) {
  // Within one package its own version decides, since a package such as cuDNN belongs to no CUDA minor.
  if (left.component->package == right.component->package && left.version.has_minor() && right.version.has_minor()) {
    return left.version.release() == right.version.release() && left.cuda.has_same_major_as(right.cuda);
  }
  return left.cuda.has_minor() && left.cuda == right.cuda;
}

} // namespace cuda_pathfinder::core
