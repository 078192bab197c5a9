#include "installs/hpc_sdk.hpp"

#include "base/files.hpp"

namespace cuda_pathfinder::core {

std::vector<Strings> hpc_sdk_toolkits(const std::string& root) {
  std::string release = "#";
  std::string base = root;
  if (ends_with(parent_of(parent_of(base)), "/comm_libs")) {
    base = parent_of(base);
  }
  const Strings parts = words("cuda math_libs comm_libs compilers");
  if (matches("#", name_of(base)) && has(parts, name_of(parent_of(base)))) {
    release = name_of(base);
    base = parent_of(base);
  }
  base = has(parts, name_of(base)) ? parent_of(base) : base;
  std::vector<Strings> toolkits;
  if (is_directory(under(base, "math_libs"))) {
    for (const std::string& toolkit : glob_directory(under(base, "cuda"), release)) {
      const std::string comm = under(base, "comm_libs/" + name_of(toolkit));
      toolkits.push_back({toolkit, under(base, "math_libs/" + name_of(toolkit)), comm + "/nccl", comm + "/nvshmem"});
    }
  }
  return toolkits;
}

} // namespace cuda_pathfinder::core
