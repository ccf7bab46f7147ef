// case: warp-size-hardcoded -- --target gfx942,gfx1100
// why: rocPRIM's width follows the hardware, so the step across 32 lanes is taken only where there are 64.
#include <rocprim/intrinsics/arch.hpp>
constexpr __device__ int kLanes = rocprim::arch::wavefront::max_size();
__global__ void swap_halves(float* x) {
  float v = x[threadIdx.x];
  if constexpr (kLanes == 32) {
    v = __shfl_xor(v, 16);
  } else {
    v = __shfl_xor(v, 32);
  }
  x[threadIdx.x] = v;
}
