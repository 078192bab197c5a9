#include "catalog/cuda_majors.hpp"

namespace cuda_pathfinder::core {
namespace {

std::vector<CudaMajor> make_cuda_majors() {
  CudaMajor cuda13;
  cuda13.number = 13;
  cuda13.oldest_driver = 580;
  cuda13.unusual_sonames = {{"cufft", {"12"}}, {"cufftmp", {"12"}}, {"cusolver", {"12"}}, {"cusparse", {"12"}}};

  CudaMajor cuda12;
  cuda12.number = 12;
  cuda12.oldest_driver = 525;
  cuda12.first_arm_wheels = {12, 3};
  cuda12.toolkit_wheels_have_suffix = true;
  cuda12.unusual_sonames = {{"cufft", {"11"}}, {"cufftmp", {"11"}}, {"cusolver", {"11"}}};

  CudaMajor cuda11;
  cuda11.number = 11;
  cuda11.oldest_driver = 450;
  cuda11.first_arm_wheels = {11, 8};
  cuda11.toolkit_wheels_have_suffix = true;
  cuda11.has_toolkit_metapackage = false;
  cuda11.unusual_sonames = {
      {"cudart", {"11.0"}},
      {"cupti", {"11.8", "11.7", "11.6", "11.5", "11.4", "11.3", "11.2", "11.1", "11.0"}},
      {"nvrtc", {"11.2", "11.1", "11.0"}},
      {"cufft", {"10"}},
      {"cusolver", {"11", "10"}},
  };
  cuda11.absent_packages = {"nvjitlink", "nvfatbin", "cufftmp"};

  return {cuda13, cuda12, cuda11};
}

} // namespace

const std::vector<CudaMajor>& cuda_majors() {
  static const std::vector<CudaMajor> majors = make_cuda_majors();
  return majors;
}

const CudaMajor& nearest_known_major(int major) {
  for (const CudaMajor& known : cuda_majors()) {
    if (known.number <= major) {
      return known;
    }
  }
  return cuda_majors().back();
}

} // namespace cuda_pathfinder::core
