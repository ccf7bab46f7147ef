// case: compute-capability
// why: The framework's accessor returns the same properties, with gfx numbers on AMD.
#include <ATen/cuda/CUDAContext.h>

bool use_flash_kernel() {
  const auto* props = at::cuda::getCurrentDeviceProperties();
  const bool is_sm8x = props->major == 8 && props->minor >= 0;  // expect: compute-capability
  return is_sm8x;
}
