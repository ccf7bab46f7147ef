// case: sync-mask-32bit
// why: Each 32-lane group moves the 32 ones to its own half of the wave.
#include <hip/hip_runtime.h>

__global__ void group_first(float* x) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned long long group = 0xffffffffull << (__lane_id() & 32);
  x[i] = __shfl_sync(group, x[i], 0, 32);
}
