#include "select/examine_situation.hpp"

#include "catalog/cuda_releases.hpp"
#include "installs/availability.hpp"
#include "select/driver_rule.hpp"
#include "select/probes.hpp"
#include "select/release_choice.hpp"

namespace cuda_pathfinder::core {
namespace {

std::vector<Version> releases_that_lack_a_wheel(const Request& request, const Platform& target) {
  std::vector<Version> releases;
  for (const RequestedComponent& requested : request.components) {
    if (!requested.required && requested.fetching != Fetching::always) {
      continue;
    }
    const FileKind kind = requested.headers_only ? FileKind::header : requested.component->file_kind();
    const auto has_wheel = [&](const Version& cuda) {
      return is_in_a_wheel({requested.component, kind, cuda}, target);
    };
    for (const CudaRelease& release : cuda_releases()) {
      if (!has_wheel(release.number) && has_wheel(release.number.first(1))) {
        add_unique(releases, release.number);
      }
    }
  }
  return releases;
}

/// Empty outside a build directory. Its content is the required range, and on the next line the release.
std::string file_of_release(const Request& request) {
  return request.for_cmake && request.fetch.is_on && !request.work_directory.empty()
             ? under(request.work_directory, "probes/release")
             : "";
}

Version earlier_release(const Request& request) {
  const std::string text = read_start(file_of_release(request), 1U << 10U);
  const std::string range = request.require_cuda.text() + "\n";
  return starts_with(text, range) ? Version::parse(text.substr(range.size())) : Version();
}

} // namespace

void remember_release(const Request& request, const Version& release) {
  if (const std::string file = file_of_release(request); !file.empty() && earlier_release(request) != release) {
    // If it cannot be kept, the next configure chooses again.
    static_cast<void>(write_file(file, request.require_cuda.text() + "\n" + release.text()));
  }
}

Situation examine_situation(Inventory& inventory) {
  const Request& request = inventory.request;
  const Artifact* driver = driver_of_machine(inventory);
  Situation situation{
      request.compile.architectures, request.compile.architectures_variable, {}, examine_driver(inventory, driver)};
  if (situation.architectures.empty()) {
    situation.architectures = architectures_numbered(gpus_of_driver(inventory, driver));
    situation.architectures_origin = "this machine's GPU";
  }
  if (has_any(request.components, [](const RequestedComponent& each) { return each.component->name == "nvcc"; })) {
    situation.host_compilers = possible_host_compilers(inventory);
  }
  situation.can_fetch_host = request.fetch.is_on && request.for_cmake && request.compile.host_compiler.empty();
  situation.incomplete_releases = releases_that_lack_a_wheel(request, inventory.machine.target);
  return situation;
}

const ReleaseChoice& release_for_situation(Inventory& inventory) {
  if (const Version& locked = inventory.request.fetch.locked_release; locked.known()) {
    inventory.release_choice = {locked, locked, locked};
  }
  if (!inventory.release_choice) {
    Situation situation = examine_situation(inventory);
    situation.earlier_release = earlier_release(inventory.request);
    inventory.release_choice = choose_release(situation, inventory.request.require_cuda);
  }
  return *inventory.release_choice;
}

} // namespace cuda_pathfinder::core
