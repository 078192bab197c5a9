#include "catalog/cuda_releases.hpp"

#include "catalog/package.hpp"

namespace cuda_pathfinder::core {
namespace {

struct ArchitectureGroup {
  std::vector<int> numbers;
  Releases releases;
};

const std::vector<ArchitectureGroup>& architecture_groups() {
  static const std::vector<ArchitectureGroup> groups{
      {{35, 37}, Releases::before({12, 0})},
      {{50, 52, 53, 60, 61, 62, 70, 72}, Releases::before({13, 0})},
      {{75, 80, 86, 87}, {}},
      {{89, 90}, Releases::since({11, 8})},
      {{100, 120}, Releases::since({12, 8})},
      {{101}, {{12, 8}, {13, 0}}},
      {{103, 121}, Releases::since({12, 9})},
      {{88, 110}, Releases::since({13, 0})},
      {{107}, Releases::since({13, 4})},
  };
  return groups;
}

} // namespace

bool CudaRelease::compiles_for(const Architecture& architecture) const {
  if ((architecture.reach == Architecture::Reach::family && number < Version{12, 9}) ||
      (architecture.reach == Architecture::Reach::this_gpu && number < Version{12, 0})) {
    return false;
  }
  return has_any(architecture_groups(), [&](const ArchitectureGroup& group) {
    return has(group.numbers, architecture.number) && group.releases.has(number);
  });
}

bool CudaRelease::compiles_for_all(const Architectures& architectures) const {
  return !has_any(architectures, [&](const Architecture& each) { return !compiles_for(each); });
}

const std::vector<CudaRelease>& cuda_releases() {
  // clang-format off
  static const std::vector<CudaRelease> releases{
      // release, driver, PTX, GCC, Clang
      {{13, 5}, 620, {9, 5}, 16, 22},
      {{13, 4}, 615, {9, 4}, 16, 22},
      {{13, 3}, 610, {9, 3}, 15, 21},
      {{13, 2}, 595, {9, 2}, 15, 21},
      {{13, 1}, 590, {9, 1}, 15, 21},
      {{13, 0}, 580, {9, 0}, 15, 20},
      {{12, 9}, 575, {8, 8}, 14, 19},
      {{12, 8}, 570, {8, 7}, 14, 19},
      {{12, 7}, 565, {8, 6}}, // only a driver
      {{12, 6}, 560, {8, 5}, 13, 18},
      {{12, 5}, 555, {8, 5}, 13, 17},
      {{12, 4}, 550, {8, 4}, 13, 17},
      {{12, 3}, 545, {8, 3}, 12, 15},
      {{12, 2}, 535, {8, 2}, 12, 15},
      {{12, 1}, 530, {8, 1}, 12, 15},
      {{12, 0}, 525, {8, 0}, 12, 14},
      {{11, 8}, 520, {7, 8}, 11, 14},
      {{11, 7}, 515, {7, 7}},
      {{11, 6}, 510, {7, 6}},
      {{11, 5}, 495, {7, 5}},
      {{11, 4}, 470, {7, 4}},
      {{11, 3}, 465, {7, 3}},
      {{11, 2}, 460, {7, 2}},
      {{11, 1}, 455, {7, 1}},
      {{11, 0}, 450, {7, 0}},
  };
  // clang-format on
  return releases;
}

const CudaRelease* release_numbered(const Version& number) {
  return first_where(cuda_releases(), [&](const CudaRelease& each) { return each.number == number.release(); });
}

Version first_release_for(int gpu) {
  const ArchitectureGroup* group =
      first_where(architecture_groups(), [&](const ArchitectureGroup& each) { return has(each.numbers, gpu); });
  return group != nullptr ? group->releases.first : Version();
}

Version release_of_driver(const Version& driver) {
  const CudaRelease* release =
      first_where(cuda_releases(), [&](const CudaRelease& each) { return each.driver <= driver.major_number(); });
  return release != nullptr ? release->number : Version();
}

Version release_of_ptx(const Version& ptx) {
  // Since CUDA 13.0 and PTX 9.0, the two have moved in step.
  constexpr int difference_of_majors = 4;
  Version first{ptx.major_number() + difference_of_majors, std::max(ptx.part(1), 0)};
  for (const CudaRelease& release : cuda_releases()) {
    if (!(release.ptx < ptx)) {
      first = release.number;
    }
  }
  return first;
}

std::string describe_driver_for(const Version& release) {
  const CudaRelease* known = release_numbered(release);
  return known != nullptr ? "driver " + std::to_string(known->driver) + " or later"
                          : "a driver of CUDA " + release.release().text() + " or later";
}

} // namespace cuda_pathfinder::core
