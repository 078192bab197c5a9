#include "diagnose/trial_kernel.hpp"

#include "base/scratch_directory.hpp"
#include "compiler/explanations.hpp"
#include "compiler/gpu_fit.hpp"
#include "drop_in/cuda_compiler.hpp"
#include "drop_in/cuda_toolkit.hpp"
#include "drop_in/write_toolkit.hpp"
#include "fetch/fetching_search.hpp"
#include "messages/failure_message.hpp"
#include "pin/generated_files.hpp"
#include "platform/child_process.hpp"
#include "select/driver_rule.hpp"
#include "select/probes.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr const char* trial_source = R"(#include <cuda_fp16.h>
#include <stdio.h>

__global__ void halve(float* value) { *value = __half2float(__float2half(*value)) / 2; }

int main() {
  float value = 84;
  float* on_gpu = nullptr;
  cudaError_t error = cudaMalloc(&on_gpu, sizeof value);
  if (error == cudaSuccess) error = cudaMemcpy(on_gpu, &value, sizeof value, cudaMemcpyHostToDevice);
  if (error == cudaSuccess) {
    halve<<<1, 1>>>(on_gpu);
    error = cudaGetLastError();
  }
  if (error == cudaSuccess) error = cudaMemcpy(&value, on_gpu, sizeof value, cudaMemcpyDeviceToHost);
  if (error != cudaSuccess) printf("%s\n", cudaGetErrorString(error));
  else if (value != 42) printf("half of 84 is %g\n", value);
  return error != cudaSuccess || value != 42;
}
)";

constexpr std::chrono::seconds trial_time_limit{120};

/// Returns the failure, if any. The program is `kernel` in `scratch`.
std::optional<Failure> build_trial(Inventory& inventory, const CompilerSetup& setup, const std::string& scratch) {
  if (std::optional<Failure> failure = check_files_of_compiler(inventory, setup)) {
    return failure;
  }
  const CompileSettings& settings = inventory.request.compile;
  Strings command{setup.program, under(scratch, "kernel.cu"), "-o", under(scratch, "kernel")};
  append(command, shell_words(inventory.machine.variable("CUDAFLAGS")));
  const std::optional<HostChoice> choice = host_for(inventory, setup);
  if (choice && choice->host.refusal) {
    return explain_host(inventory, setup, choice->host);
  }
  if (choice && choice->is_changed) {
    inventory.notes.mention(choice->note);
    command.push_back("-ccbin=" + choice->host.compiler.path);
  } else if (!settings.host_compiler.empty()) {
    command.push_back("-ccbin=" + settings.host_compiler);
  }
  for (const Architecture& architecture : settings.architectures) {
    command.push_back(replace_all("--generate-code=arch=compute_#,code=[compute_#,sm_#]", "#", architecture.text()));
  }
  write_or_throw(under(scratch, "kernel.cu"), trial_source);
  Variables variables = inventory.machine.variables;
  variables["TMPDIR"] = scratch;
  const ChildResult result = child_runner(trial_time_limit)(command, variables);
  if (!result.failure) {
    return std::nullopt;
  }
  return explain_failed_compile(inventory, setup, result.output).value_or(compiler_does_not_work(setup, result.output));
}

Failure trial_does_not_run(const std::string& program, const GpuMachine& here, const ChildResult& result) {
  const Strings said = lines(result.output);
  const std::string sentence =
      "A kernel that is built with it fails here: " + (said.empty() ? "it " + result.failure->what : said.back()) + ".";
  Bytes bytes = Bytes::of_file(program);
  Failure failure = judge_device_code(containers_with_kernels(read_device_code(bytes)), here)
                        .failure.value_or(Failure{
                            "kernel_does_not_run", {}, {"see whether nvidia-smi shows the GPU as free and healthy."}});
  failure.sentences.insert(failure.sentences.begin(), sentence);
  return failure;
}

} // namespace

KernelTrial try_kernel(const Machine& machine, Request request, Notes& notes) {
  if (machine.cross || machine.host.windows()) {
    return {"No kernel was built, since that is done only on Linux, for this machine."};
  }
  request.components.clear();
  request.made_stubs_directory.clear();
  ask_for_whole_toolkit(request, machine.target);
  KernelTrial trial{"No kernel was built, since no nvcc goes with the selected CUDA."};
  trial.search = search_and_fetch(machine, request, "");
  Inventory& inventory = trial.search->inventory;
  const Resolution& resolution = trial.search->resolution;
  if (const std::optional<Failure> failure = check_cuda_compiler(inventory, resolution)) {
    if (failure->is({"no_matching_compiler"}) && failure->unsuitable != nullptr) {
      notes.warn(failure_summary_with_fix(*failure, machine.target));
    }
    return trial;
  }
  const ScratchDirectory scratch;
  const std::optional<ToolkitDirectory> directory =
      resolution.has_all_required() ? plan_toolkit_directory(inventory, resolution, scratch.path()) : std::nullopt;
  if (!directory || directory->compiler.empty() || check_toolkit_path(*directory) ||
      (directory->tree && !write_toolkit_tree(*directory->tree, directory->path))) {
    return trial;
  }
  const CompilerSetup setup = examine_compiler(inventory, directory->compiler);
  inventory.notes = {};
  trial.failure = build_trial(inventory, setup, scratch.path());
  add_all_unique(notes.notices, inventory.notes.notices);
  if (directory->tree && !directory->tree->note.empty()) {
    notes.mention(directory->tree->note);
  }
  trial.has_compiled = !trial.failure;
  if (trial.failure) {
    trial.summary = setup.name() + " does not build a kernel.";
    return trial;
  }
  const Artifact* driver = driver_of_machine(inventory);
  const GpuMachine here{gpus_of_driver(inventory, driver), examine_driver(inventory, driver)};
  if (here.gpus.empty()) {
    trial.summary = setup.name() + " builds a kernel. It was not run, since no GPU was found.";
    return trial;
  }
  const std::string program = under(scratch.path(), "kernel");
  const ChildResult result = child_runner(trial_time_limit)({program}, machine.variables);
  trial.has_run = !result.failure;
  trial.summary = setup.name() + " builds a kernel, which " + (trial.has_run ? "runs" : "does not run") +
                  " on this machine's GPU (" + describe_architectures(architectures_numbered(here.gpus)) + ").";
  if (result.failure) {
    trial.failure = trial_does_not_run(program, here, result);
  }
  return trial;
}

} // namespace cuda_pathfinder::core
