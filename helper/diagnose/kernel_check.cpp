#include "diagnose/kernel_check.hpp"

#include "base/usage_error.hpp"
#include "messages/failure_message.hpp"
#include "select/probes.hpp"

namespace cuda_pathfinder::core {

void StatedMachine::add_gpus(const std::string& list) {
  for (const std::string& item : split(list, ";, ")) {
    const std::optional<Architecture> architecture = Architecture::parse(item);
    if (!architecture) {
      throw UsageError("--gpu takes architectures such as 90, 9.0 or sm_90, not \"" + item +
                       "\".\nTo see a machine's: nvidia-smi --query-gpu=compute_cap --format=csv,noheader");
    }
    add_unique(gpus, architecture->number);
  }
}

void StatedMachine::set_driver(const std::string& version) {
  const Version number = Version::parse(trim(version));
  const bool is_numbers = trim(version).find_first_not_of("0123456789.") == std::string_view::npos;
  if (is_numbers && number.major_number() > highest_plausible_major && number.major_number() < 1000) {
    driver = driver_with_version(number);
  } else if (is_numbers && number.size() == 2 && number.major_number() >= lowest_plausible_major &&
             number.major_number() <= highest_plausible_major) {
    driver = Driver{{}, number};
  } else {
    throw UsageError("--driver takes a version such as 580.65.06, or its CUDA release, such as 13.0, not \"" + version +
                     "\". nvidia-smi shows both.");
  }
}

void KernelCheck::judge(const DeviceCode& code, const Artifact* driver, Inventory& inventory, Inspection& inspection) {
  const std::vector<DeviceCodeContainer> containers = containers_with_kernels(code);
  const bool is_stated = !stated_.gpus.empty() || stated_.driver;
  if (code.defect) {
    const Failure failure{"unreadable_device_code",
                          {"It " + *code.defect + ", so it cannot be told where its kernels run."},
                          {"build it again. If that changes nothing, `cuobjdump -lelf -lptx` lists its code."}};
    is_stated ? inspection.failures.push_back(failure) : inventory.notes.warn(failure.summary());
    return;
  }
  if (containers.empty()) {
    if (is_stated) {
      inventory.notes.mention("It has no kernels of its own. Those of the libraries that it loads are not judged.");
    }
    return;
  }
  GpuMachine machine{stated_.gpus, stated_.driver ? *stated_.driver : examine_driver(inventory, driver)};
  if (machine.gpus.empty() && driver != nullptr) {
    if (gpus_by_driver_.count(driver->file) == 0) {
      gpus_by_driver_[driver->file] = gpus_of_driver(inventory, driver);
    }
    machine.gpus = gpus_by_driver_[driver->file];
  }
  const std::optional<Failure> too_old = check_driver_knows_gpus({stated_.gpus, machine.driver});
  const GpuVerdict verdict = too_old ? GpuVerdict{too_old} : judge_device_code(containers, machine);
  for (const std::string& remark : verdict.remarks) {
    inventory.notes.mention(remark);
  }
  if (!verdict.failure ||
      has_any(inspection.failures, [&](const Failure& each) { return each.code == verdict.failure->code; })) {
    return;
  }
  // A static library such as cuBLAS brings sources for each GPU, and picks among them while it runs.
  if (verdict.is_partial && !is_stated) {
    inventory.notes.warn(failure_summary_with_fix(*verdict.failure, inventory.machine.target));
  } else {
    inspection.failures.push_back(*verdict.failure);
  }
}

} // namespace cuda_pathfinder::core
