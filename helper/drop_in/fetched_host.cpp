#include "drop_in/fetched_host.hpp"

#include "compiler/explanations.hpp"
#include "fetch/conda_fetcher.hpp"

namespace cuda_pathfinder::core {

FetchedHost fetch_host_for(const Inventory& inventory, const CompilerSetup& setup, const HostCandidate& refused,
                           const std::string& progress_prefix) {
  const Machine& machine = inventory.machine;
  const Request& request = inventory.request;
  FetchProgress progress(progress_prefix);
  WheelCache cache(request.fetch.cache, [&] { progress.waits_for_other_process(request.fetch.cache); });
  const CondaPackages packages = gcc_packages(newest_gcc_for(setup, refused), machine.host);
  const CachedWheel entry = fetch_conda_packages(packages, machine, request, cache, progress).value();
  const std::string gcc = under(entry.files(), "bin/" + machine.host.processor() + "-conda-linux-gnu-g++");
  return {gcc, host_compiler_script(machine, gcc, refused.compiler.path), conda_lines_to_lock(entry, request.fetch),
          setup.name() + " does not accept " + refused.compiler.name() + ", so a fetched GCC " + entry.pin.version +
              " compiles CUDA sources."};
}

} // namespace cuda_pathfinder::core
