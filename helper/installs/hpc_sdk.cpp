#include "installs/hpc_sdk.hpp"

#include "base/files.hpp"

namespace cuda_pathfinder::core {
namespace {

bool is_sdk_part(const std::string& directory) {
  return is_one_of(name_of(directory), {"cuda", "math_libs", "comm_libs", "compilers"});
}

} // namespace

std::vector<Strings> hpc_sdk_toolkits(const std::string& root) {
  // Go up from <sdk>/<part>/<release>/<library> to <sdk>. The release, if there is one, limits the result.
  NamePattern release{Placeholder::any_version};
  std::string sdk = root;
  if (ends_with(parent_of(parent_of(sdk)), "/comm_libs")) {
    sdk = parent_of(sdk);
  }
  if (is_version_text(name_of(sdk)) && is_sdk_part(parent_of(sdk))) {
    release = NamePattern{name_of(sdk)};
    sdk = parent_of(sdk);
  }
  if (is_sdk_part(sdk)) {
    sdk = parent_of(sdk);
  }
  if (!is_directory(under(sdk, "math_libs"))) {
    return {};
  }
  std::vector<Strings> toolkits;
  for (const std::string& toolkit : list_matching(under(sdk, "cuda"), release)) {
    const std::string math = under(sdk, "math_libs/" + name_of(toolkit));
    const std::string communication = under(sdk, "comm_libs/" + name_of(toolkit));
    // The SDK links to its default release, which need not be the newest.
    const bool is_default = same_file(under(sdk, "cuda/lib64"), under(toolkit, "lib64"));
    toolkits.insert(is_default ? toolkits.begin() : toolkits.end(),
                    {toolkit, math, under(communication, "nccl"), under(communication, "nvshmem")});
  }
  return toolkits;
}

} // namespace cuda_pathfinder::core
