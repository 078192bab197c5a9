#include "drop_in/compiler_failures.hpp"

#include "installs/wheel_names.hpp"
#include "messages/terms.hpp"

namespace cuda_pathfinder::core::failure {

Failure named_compiler_differs(const Artifact& runtime, const Artifact& compiler, bool has_runtime) {
  Failure failure{"no_matching_compiler",
                  {"The compiler that was asked for, " + file_with_release(compiler) + ", does not go with CUDA " +
                   runtime.cuda.text() + " in " + runtime.install->root() + "."}};
  if (has_runtime) {
    failure.advice = {"use the compiler's install, by configuring with " + toolkit_root_option(*compiler.install)};
  }
  failure.advice.emplace_back("unset CUDACXX and CMAKE_CUDA_COMPILER, and configure with --fresh.");
  failure.unsuitable = &compiler;
  return failure;
}

Failure no_matching_compiler(const Artifact& runtime, const Artifact* other, bool other_has_runtime,
                             const Remedy& remedy) {
  Failure failure{
      "no_matching_compiler",
      {"CUDA " + runtime.cuda.text() + " in " + runtime.install->root() + " has no compiler."},
      {remedy.exists() ? remedy.text : "install a toolkit of that release, and set CUDAToolkit_ROOT to it."}};
  if (runtime.install->kind().is_site_packages && !wheels_have_nvcc(runtime.cuda)) {
    failure.sentences.push_back("NVIDIA publishes no wheel of nvcc for CUDA " + runtime.cuda.first(1).text() + ".");
  }
  if (other == nullptr) {
    failure.sentences.emplace_back(only_for_cuda_sources);
    return failure;
  }
  failure.sentences.push_back("Any CUDA sources would be compiled by " + file_with_release(*other) + ".");
  if (other_has_runtime) {
    failure.advice.push_back("take everything from that compiler's install: export CUDACXX=" +
                             shell_quote(other->file));
  }
  failure.unsuitable = other;
  return failure;
}

Failure compiler_lacks_runtime(const Artifact& compiler) {
  return {"compiler_lacks_runtime",
          {"No runtime of its release was found for " + file_with_release(compiler) + ".",
           "CUDA sources would get whichever cuda_runtime.h the host compiler finds."},
          {"activate an environment that has the runtime of CUDA " + compiler.cuda.text() + "."}};
}

} // namespace cuda_pathfinder::core::failure
