#include "python_module/module_failures.hpp"

#include "messages/terms.hpp"

namespace cuda_pathfinder::core::failure {

Failure misses_pythons_copy(const LibraryMatch& match, const Artifact& of_python) {
  const std::string instead = match ? ", and would load " + describe_match(match) : "";
  const char* fix = match.rule == LookupRule::preload
                        ? "remove that file from LD_PRELOAD."
                        : "build it with cuda_pathfinder_wheel_install(... PRELOAD <file>), and import that file first "
                          "in the package's __init__.py.";
  return {"misses_pythons_copy", {"It does not reach its Python's " + of_python.file + instead + "."}, {fix}};
}

Failure python_lacks_library(const std::string& name, const LibraryMatch& match) {
  const std::string instead = match ? ", so it would load " + describe_match(match) : "";
  return {"python_lacks_library",
          {"Its Python has no " + name + instead + "."},
          {"name a Python that has the module's requirements, with --python."}};
}

Failure older_than_headers(const Artifact& library, const Version& compiled_with) {
  return {"older_than_headers",
          {state_cuda_release(library) + ", but the module was compiled with CUDA " + compiled_with.text() + "."},
          {"build the module with CUDA " + library.cuda.text() + "."}};
}

Failure run_path_not_shippable(const std::string& directory) {
  return {"not_shippable",
          {"Its run path has " + directory + ", which is a directory of the build machine."},
          {"install it with cuda_pathfinder_wheel_install, and leave that directory out of INSTALL_RPATH."}};
}

Failure name_not_shippable(const std::string& name) {
  const char* why = contains(name, "/") ? "is a path of the build machine." : "later releases of CUDA do not have.";
  return {"not_shippable",
          {"It needs " + name + ", which " + why},
          {"link only CudaPathfinder's targets for the libraries that it calls, and install it with "
           "cuda_pathfinder_wheel_install."}};
}

} // namespace cuda_pathfinder::core::failure
