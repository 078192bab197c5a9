// Adds two operators to PyTorch: torch.ops.doubling.twice and torch.ops.doubling.releases.
#include <ATen/core/Tensor.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

namespace {

__global__ void double_each(float* values, int64_t count) {
  const int64_t index = static_cast<int64_t>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (index < count) {
    values[index] *= 2;
  }
}

at::Tensor twice(const at::Tensor& input) {
  if (!input.is_cuda() || input.numel() == 0) {
    return input.mul(2);
  }
  constexpr int64_t threads = 256;
  const c10::cuda::CUDAGuard device(input.device());
  at::Tensor output = input.clone(at::MemoryFormat::Contiguous);
  const int64_t blocks = (output.numel() + threads - 1) / threads;
  double_each<<<blocks, threads, 0, c10::cuda::getCurrentCUDAStream()>>>(output.data_ptr<float>(), output.numel());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return output;
}

/// Those of nvcc, of the headers and of the loaded runtime, as in 13020 for CUDA 13.2.
std::vector<int64_t> releases() {
  int runtime = 0;
  cudaRuntimeGetVersion(&runtime);
  return {__CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10, CUDART_VERSION, runtime};
}

} // namespace

TORCH_LIBRARY(doubling, library) {
  library.def("twice", twice);
  library.def("releases", releases);
}
