// case: shuffle-default-width
// why: On AMD the project's shim adds a width of 32 to the call.
#include <cuda_runtime.h>

#ifdef __HIP_PLATFORM_AMD__
#define __shfl_sync(mask, v, source) __shfl(v, source, 32)
#endif

__global__ void apply_zero_point(int* q, const int* zero) {
  const int row = threadIdx.x / 32;
  const int lane = threadIdx.x % 32;
  const int z = lane == 0 ? zero[row] : 0;
  q[row * 32 + lane] -= __shfl_sync(0xffffffff, z, 0);
}
