#include "select/driver_rule.hpp"

#include "catalog/cuda_majors.hpp"
#include "catalog/cuda_releases.hpp"
#include "messages/search_failures.hpp"
#include "select/release_choice.hpp"

namespace cuda_pathfinder::core {

bool states_version(const Artifact* driver) {
  constexpr int lowest_plausible_driver = 100;
  return driver != nullptr && !driver->is_stub && driver->version.major_number() >= lowest_plausible_driver;
}

const Artifact* driver_of_machine(Inventory& inventory, const Requester& requester) {
  if (inventory.machine.cross || inventory.machine.target.windows()) {
    return nullptr;
  }
  const std::string file = inventory.dynamic_linker.file_in_use({"libcuda.so.1"}, requester);
  return file.empty() ? nullptr
                      : &inventory.examine(component_named("cuda"), FileKind::library, file, SourceKind::system_search);
}

Version newest_major_for(const Artifact* driver) {
  for (const CudaMajor& major : cuda_majors()) {
    if (states_version(driver) && driver->version.major_number() >= major.oldest_driver) {
      return major.number == newest_known_major() ? Version() : Version{major.number};
    }
  }
  return {};
}

std::optional<Failure> check_driver_version(const Artifact* driver, const Version& cuda) {
  if (!states_version(driver) || cuda.major_number() < cuda_majors().back().number) {
    return std::nullopt;
  }
  const int oldest = nearest_known_major(cuda.major_number()).oldest_driver;
  if (driver->version.major_number() >= oldest) {
    return std::nullopt;
  }
  return failure::driver_too_old(*driver, cuda, oldest, newest_major_for(driver));
}

std::string note_about_ptx(const Artifact& compiler, const Driver& driver) {
  const Version release = compiler.cuda.release();
  const CudaRelease* known = release_numbered(release);
  if (!release.has_minor() || !driver.cuda.known() || !driver.cuda.has_same_major_as(release) || driver.may_be_newer ||
      !(driver.cuda < (known != nullptr ? release_of_ptx(known->ptx) : release))) {
    return {};
  }
  const bool is_nvcc = compiler.component->name == "nvcc";
  return "This machine's " + driver.name() + " cannot read the PTX of " + (is_nvcc ? "nvcc " : "NVRTC ") +
         release.text() + ", so only machine code runs here. " +
         (is_nvcc ? "Name the GPU in CMAKE_CUDA_ARCHITECTURES" : "Load the result of nvrtcGetCUBIN") + ", use CUDA " +
         choose_release({{}, "", {}, driver}, {}).newest.text() + ", or install " + describe_driver_for(release) + ".";
}

} // namespace cuda_pathfinder::core
