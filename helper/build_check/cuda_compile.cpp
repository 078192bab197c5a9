#include "build_check/cuda_compile.hpp"

#include "compiler/explanations.hpp"
#include "messages/failure_message.hpp"

namespace cuda_pathfinder::core {

std::string cuda_compiler_of(const BuildCommand& command, const BuildSettings& settings) {
  const std::string& compiler = settings.cuda_compiler;
  // Clang may be the project's C++ compiler too.
  const bool compiles_cuda = !is_clang_program(compiler) || has(command.words, "cuda");
  return compiles_cuda && has(command.words, compiler) && !settings.machine.host.windows() ? compiler : "";
}

std::string explain_cuda_compile(const BuildStep& step, const BuildCommand& command, const BuildSettings& settings,
                                 const std::string& output) {
  const std::string compiler = cuda_compiler_of(command, settings);
  if (compiler.empty()) {
    return {};
  }
  Request request = settings.request;
  request.fetch.offer = request.fetch.is_on ? FetchOffer::none : FetchOffer::cmake_option;
  request.compile.architectures = architectures_in_options(command.words);
  request.compile.architectures_variable = "CMAKE_CUDA_ARCHITECTURES";
  for (const std::string& word : command.words) {
    if (constexpr std::string_view option = "-ccbin="; starts_with(word, option)) {
      request.compile.host_compiler = word.substr(option.size());
    }
  }
  Inventory inventory(settings.machine, request);
  const CompilerSetup setup = examine_compiler(inventory, compiler, settings.offered_nvcc);
  // Only a compiler that we did not offer is the user's own.
  request.hints.named_compiler = compiler == settings.offered_nvcc ? "" : compiler;
  std::optional<Failure> failure = explain_failed_compile(inventory, setup, output);

  const Architectures of_cmake = architectures_in(parse_cmake_architectures(settings.all_major_architectures));
  if (const std::optional<Architecture> refused = refused_architecture_in(output);
      refused && has(of_cmake, *refused) &&
      !has_any(of_cmake, [&](const Architecture& each) { return !has(request.compile.architectures, each); })) {
    failure = cmake_is_too_old(settings.cmake_version, "takes " + setup.name() + " to have the architecture " +
                                                           refused->text() + ", in CMAKE_CUDA_ARCHITECTURES_ALL");
  }
  return failure ? as_lines(failure_message({{"CudaPathfinder: " + step.target, &*failure}}, settings.machine.target))
                 : "";
}

} // namespace cuda_pathfinder::core
