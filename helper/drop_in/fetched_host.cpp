#include "drop_in/fetched_host.hpp"

#include "compiler/explanations.hpp"
#include "fetch/conda_fetcher.hpp"
#include "fetch/lock_text.hpp"

namespace cuda_pathfinder::core {

FetchedHost fetch_host_for(const Inventory& inventory, const CompilerSetup& setup, const HostCandidate& refused,
                           const std::string& progress_prefix) {
  const Machine& machine = inventory.machine;
  WheelSource source(machine, inventory.request, progress_prefix);
  const CondaPackages packages = gcc_packages(newest_gcc_for(setup, refused), machine.host);
  const CachedWheel entry = fetch_conda_packages(packages, source).value();
  const std::string gcc = under(entry.files(), "bin/" + machine.host.processor() + "-conda-linux-gnu-g++");
  return {gcc, host_compiler_script(machine, gcc, refused.compiler.path),
          lines_of_lock({{}, conda_packages_to_lock(entry, inventory.request)}),
          setup.name() + " does not accept " + refused.compiler.name() + ", so a fetched GCC " + entry.pin.version +
              " compiles CUDA sources."};
}

} // namespace cuda_pathfinder::core
