// case: shuffle-default-width
// why: The wrapper's width defaults to the wave, and this caller works in groups of 32.
#include <hip/hip_runtime.h>

template <typename T>
__device__ T broadcast(T v, int source, int width = warpSize) {  // allow: shuffle-default-width
  return __shfl(v, source, width);  // allow: shuffle-default-width
}

__global__ void claim_rows(int* cursor, int* slot) {
  const int lane = threadIdx.x & 31;  // allow: shuffle-default-width
  int base = 0;
  if (lane == 0) base = atomicAdd(cursor, 32);
  slot[blockIdx.x * blockDim.x + threadIdx.x] = broadcast(base, 0) + lane;  // expect: shuffle-default-width
}
