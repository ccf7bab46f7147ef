// case: shuffle-default-width
// why: The caller passes its group's width through the wrapper.
#include <hip/hip_runtime.h>

template <typename T>
__device__ T broadcast(T v, int source, int width = warpSize) {
  return __shfl(v, source, width);
}

__global__ void claim_rows(int* cursor, int* slot) {
  const int lane = threadIdx.x & 31;
  int base = 0;
  if (lane == 0) base = atomicAdd(cursor, 32);
  slot[blockIdx.x * blockDim.x + threadIdx.x] = broadcast(base, 0, 32) + lane;
}
