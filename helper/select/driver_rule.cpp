#include "select/driver_rule.hpp"

#include "catalog/cuda_majors.hpp"
#include "messages/search_failures.hpp"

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

} // namespace cuda_pathfinder::core
