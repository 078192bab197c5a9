#include "compiler/gpu_fit.hpp"

#include "catalog/cuda_releases.hpp"
#include "select/release_choice.hpp"

#include <set>

namespace cuda_pathfinder::core {
namespace {

using CodeKind = DeviceCodeEntry::Kind;
using Containers = std::vector<DeviceCodeContainer>;

/// Whether the entry is for this GPU, whatever the driver.
bool is_for_gpu(const DeviceCodeEntry& entry, int gpu) {
  const Architecture& built = entry.architecture;
  if (entry.kind == CodeKind::lto || gpu < built.number) {
    return false;
  }
  if (built.reach == Architecture::Reach::this_gpu) {
    return gpu == built.number;
  }
  const bool outlasts_its_major = entry.kind == CodeKind::ptx && built.reach == Architecture::Reach::later_gpus;
  return outlasts_its_major || gpu / 10 == built.number / 10;
}

/// The oldest release whose driver takes the entry.
Version release_needed_by(const DeviceCodeEntry& entry) {
  constexpr int first_blackwell = 100;
  if (entry.kind == CodeKind::ptx) {
    return release_of_ptx(entry.version);
  }
  const bool is_of_cuda_13 = entry.has_newer_format() && entry.architecture.number < first_blackwell;
  return is_of_cuda_13 ? Version{13, 0} : Version();
}

/// The oldest release whose driver runs the major that built the file, as far as its code tells that.
Version first_release_of_major(const Containers& containers) {
  Version major;
  for (const DeviceCodeContainer& container : containers) {
    for (const DeviceCodeEntry& entry : container) {
      major = std::max(major, release_needed_by(entry).first(1));
    }
  }
  return major.known() ? Version{major.major_number(), 0} : major;
}

bool driver_takes(const Driver& driver, const Version& release) {
  return driver.may_be_newer || (!driver.cuda.known() && !driver.version.known()) || !(driver.cuda < release);
}

/// The entry that needs the oldest driver; null if there is none. A `gpu` of 0 stands for any.
const DeviceCodeEntry* easiest_entry(const DeviceCodeContainer& container, int gpu) {
  const auto effort = [](const DeviceCodeEntry& entry) { return std::pair(entry.kind, release_needed_by(entry)); };
  const DeviceCodeEntry* easiest = nullptr;
  for (const DeviceCodeEntry& entry : container) {
    if ((gpu == 0 || is_for_gpu(entry, gpu)) && (easiest == nullptr || effort(entry) < effort(*easiest))) {
      easiest = &entry;
    }
  }
  return easiest;
}

/// The files with code for single GPUs are how a library such as CUTLASS specialises its kernels.
bool is_specialisation(const DeviceCodeContainer& container) {
  return !has_any(container,
                  [](const auto& entry) { return entry.architecture.reach == Architecture::Reach::later_gpus; });
}

/// How the containers of a file fare on one GPU.
struct GpuOutcome {
  std::size_t running = 0;
  std::size_t lacking = 0;         ///< they have nothing for the GPU
  std::size_t specialisations = 0; ///< likewise, but they are meant for other GPUs alone
  std::size_t unreadable = 0;      ///< they have only PTX that is too new for the driver
  Version newest_ptx;              ///< of those that the driver would have to compile
};

GpuOutcome outcome_on(const Containers& containers, int gpu, const Driver& driver) {
  GpuOutcome outcome;
  for (const DeviceCodeContainer& container : containers) {
    const DeviceCodeEntry* entry = easiest_entry(container, gpu);
    if (entry == nullptr) {
      ++(is_specialisation(container) ? outcome.specialisations : outcome.lacking);
      continue;
    }
    if (entry->kind == CodeKind::ptx) {
      outcome.newest_ptx = std::max(outcome.newest_ptx, entry->version);
    }
    ++(driver_takes(driver, release_needed_by(*entry)) ? outcome.running : outcome.unreadable);
  }
  return outcome;
}

ReleaseChoice release_for_machine(const GpuMachine& machine) {
  return choose_release({architectures_numbered(machine.gpus), "", {}, machine.driver}, {});
}

std::string options_to_fetch(const Version& release) {
  return "-DCudaPathfinder_FETCH=ON -DCudaPathfinder_REQUIRE_CUDA=" + release.text();
}

bool may_have_built(const CudaRelease& release, const Containers& containers) {
  return !has_any(containers, [&](const DeviceCodeContainer& container) {
    return has_any(container, [&](const DeviceCodeEntry& entry) {
      return !release.compiles_for(entry.architecture) || release.number < release_needed_by(entry) ||
             (entry.kind == CodeKind::ptx && entry.version != release.ptx);
    });
  });
}

/// The options that make a build suit the machine.
std::string options_to_suit(const Containers& containers, const GpuMachine& machine) {
  const Architectures gpus = architectures_numbered(machine.gpus);
  Architectures all;
  for (const DeviceCodeContainer& container : containers) {
    for (const DeviceCodeEntry& entry : container) {
      add_unique(all, entry.architecture);
    }
  }
  for (const Architecture& gpu : gpus) {
    add_unique(all, gpu);
  }
  // The release that built the file may lack the GPU, and one that has it may lack the file's architectures.
  const bool may_lack_gpu = has_any(cuda_releases(), [&](const CudaRelease& release) {
    return release.newest_gcc != 0 && may_have_built(release, containers) && !release.compiles_for_all(gpus);
  });
  std::string other_release;
  if (const ReleaseChoice choice = release_for_machine(machine);
      may_lack_gpu && choice.suits_build && choice.has_compiler_to_fetch()) {
    all = all_where(all, [&](const Architecture& each) { return release_numbered(choice.newest)->compiles_for(each); });
    other_release = " " + options_to_fetch(choice.newest);
  }
  const Strings items = texts_of(all, [](const Architecture& each) { return each.text(); });
  return shell_quote("-DCMAKE_CUDA_ARCHITECTURES=" + join(items, ";")) + other_release;
}

/// Adds the ways to bring the driver and a file that needs this release together.
void advise_about_driver(Failure& failure, const Version& release, const GpuMachine& machine) {
  if (const ReleaseChoice choice = release_for_machine(machine);
      choice.suits_build && choice.has_compiler_to_fetch() &&
      driver_takes(machine.driver, release_of_ptx(release_numbered(choice.newest)->ptx))) {
    failure.advice.push_back("build it with a CUDA that this driver knows: " + options_to_fetch(choice.newest));
  }
  failure.advice.push_back("install NVIDIA's " + describe_driver_for(release) + ".");
}

Failure major_is_too_new(const Version& release, const Containers& containers, const GpuMachine& machine) {
  Failure failure{
      "driver_too_old",
      {"Its kernels are of CUDA " + release.first(1).text() + ", which " + machine.driver.name() + " does not run."}};
  // The new driver must also read the PTX.
  Version needed = release;
  for (const int gpu : machine.gpus.empty() ? std::vector<int>{0} : machine.gpus) {
    if (const Version ptx = outcome_on(containers, gpu, {}).newest_ptx; ptx.known()) {
      needed = std::max(needed, release_of_ptx(ptx));
    }
  }
  advise_about_driver(failure, needed, machine);
  return failure;
}

/// Whether machine code that does not tell its CUDA major may be of one that the driver does not run.
bool may_be_of_later_major(const Containers& containers, const Driver& driver) {
  return driver.cuda.known() && has_any(containers, [&](const DeviceCodeContainer& container) {
           return has_any(container, [&](const DeviceCodeEntry& entry) {
             return driver.cuda.major_number() < (entry.has_newer_format() ? 13 : 12);
           });
         });
}

/// A `gpu` of 0 stands for any.
Failure kernels_cannot_run(const Containers& containers, int gpu, const GpuOutcome& outcome,
                           const GpuMachine& machine) {
  const std::string where = gpu == 0 ? "any GPU" : "a GPU of architecture " + std::to_string(gpu);
  const std::string which = outcome.running == 0
                                ? "Its kernels"
                                : "The kernels of " + std::to_string(outcome.lacking + outcome.unreadable) +
                                      " of its " + std::to_string(containers.size()) + " CUDA sources";
  const std::string build_again = release_for_machine(machine).suits_build
                                      ? "build it with " + options_to_suit(containers, machine)
                                      : "no CUDA release that we know builds for the " +
                                            describe_architectures(architectures_numbered(machine.gpus)) +
                                            ". Check the numbers, or build for each GPU by itself.";
  if (outcome.unreadable == 0) {
    return {"no_code_for_gpu",
            {which + " cannot run on " + where + ".", "It has " + describe_device_code(containers) + "."},
            {build_again}};
  }
  const Version release = release_of_ptx(outcome.newest_ptx);
  Failure failure{"ptx_too_new",
                  {which + " cannot run on " + where + " under " + machine.driver.name() + ".",
                   "They have no machine code for it, and that driver cannot read their PTX " +
                       outcome.newest_ptx.text() + " (CUDA " + release.text() + ")."},
                  {gpu == 0 ? "build machine code for your GPU, with -DCMAKE_CUDA_ARCHITECTURES=native" : build_again}};
  advise_about_driver(failure, release, machine);
  return failure;
}

std::string how_it_runs(int gpu, const GpuOutcome& outcome, const Driver& driver) {
  const std::string start = "On a GPU of architecture " + std::to_string(gpu) + ", its kernels run";
  if (!outcome.newest_ptx.known()) {
    return start + " as machine code.";
  }
  const Version release = release_of_ptx(outcome.newest_ptx);
  if (!driver.cuda.known() || driver.cuda < release) {
    return start + " only under " + describe_driver_for(release) + ", which must compile their PTX " +
           outcome.newest_ptx.text() + ". Whether the driver is that new is not known.";
  }
  return start + " once " + driver.name() + " has compiled their PTX " + outcome.newest_ptx.text() + ".";
}

} // namespace

Containers containers_with_kernels(const DeviceCode& code) {
  Containers result;
  for (const DeviceCodeContainer& container : code.containers) {
    // Machine code tells whether a source has kernels; PTX does not. LTO code is only input for a link.
    const auto has_kind = [&](CodeKind kind, bool only_with_kernels) {
      return has_any(container, [&](const auto& entry) {
        return entry.kind == kind && (entry.may_have_kernels || !only_with_kernels);
      });
    };
    if (has_kind(has_kind(CodeKind::machine_code, false) ? CodeKind::machine_code : CodeKind::ptx, true)) {
      result.push_back(all_where(container, [](const auto& entry) { return entry.kind != CodeKind::lto; }));
    }
  }
  return result;
}

std::optional<Failure> check_driver_knows_gpus(const GpuMachine& machine) {
  for (const int gpu : machine.gpus) {
    if (const Version first = first_release_for(gpu); first.known() && !driver_takes(machine.driver, first)) {
      return Failure{"driver_too_old",
                     {"No kernel runs on a GPU of architecture " + std::to_string(gpu) + " under " +
                      machine.driver.name() + ", which is older than that GPU."},
                     {"install NVIDIA's " + describe_driver_for(first) + "."}};
    }
  }
  return std::nullopt;
}

GpuVerdict judge_device_code(const Containers& containers, const GpuMachine& machine) {
  GpuVerdict verdict;
  if (containers.empty()) {
    return verdict;
  }
  const Version release = first_release_of_major(containers);
  if (release.known() && !driver_takes(machine.driver, release)) {
    return {major_is_too_new(release, containers, machine)};
  }
  if (!release.known() && may_be_of_later_major(containers, machine.driver)) {
    verdict.remarks.push_back("Its machine code does not tell which CUDA built it, and " + machine.driver.name() +
                              " runs none after " + machine.driver.cuda.first(1).text() + ".");
  }
  for (const int gpu : machine.gpus.empty() ? std::vector<int>{0} : machine.gpus) {
    const GpuOutcome outcome = outcome_on(containers, gpu, machine.driver);
    if (outcome.running == 0 || outcome.lacking + outcome.unreadable != 0) {
      if (!verdict.failure || (verdict.is_partial && outcome.running == 0)) {
        verdict.failure = kernels_cannot_run(containers, gpu, outcome, machine);
        verdict.is_partial = outcome.running != 0;
      }
    } else if (gpu == 0) {
      verdict.remarks.emplace_back("No GPU is known, so it is not told whether its kernels run on one; see --gpu.");
    } else {
      verdict.remarks.push_back(how_it_runs(gpu, outcome, machine.driver));
      if (outcome.specialisations != 0) {
        verdict.remarks.push_back("That leaves out " + std::to_string(outcome.specialisations) +
                                  " of its sources, which were built for other GPUs alone.");
      }
    }
  }
  return verdict;
}

DeviceCodeContainer predict_device_code(const std::vector<WantedCode>& wanted, const Version& release) {
  const CudaRelease* known = first_where(cuda_releases(), [&](const auto& each) { return !(release < each.number); });
  DeviceCodeContainer container;
  for (const WantedCode& code : wanted) {
    if (code.has_machine_code) {
      container.push_back({CodeKind::machine_code, code.architecture});
    }
    if (code.has_ptx && known != nullptr) {
      container.push_back({CodeKind::ptx, code.architecture, known->ptx});
    }
  }
  return container;
}

std::string describe_device_code(const Containers& containers) {
  std::map<std::pair<CodeKind, Version>, std::set<std::pair<int, std::string>>> groups;
  for (const DeviceCodeContainer& container : containers) {
    for (const DeviceCodeEntry& entry : container) {
      groups[{entry.kind, entry.kind == CodeKind::ptx ? entry.version : Version()}].emplace(entry.architecture.number,
                                                                                            entry.architecture.text());
    }
  }
  Strings parts;
  for (const auto& [key, architectures] : groups) {
    const std::string other = key.first == CodeKind::lto ? "LTO code" : "machine code";
    parts.push_back((key.first == CodeKind::ptx ? "PTX " + key.second.text() : other) + " for " +
                    join(texts_of(architectures, [](const auto& each) { return each.second; }), ", "));
  }
  return join(parts, "; and ");
}

} // namespace cuda_pathfinder::core
