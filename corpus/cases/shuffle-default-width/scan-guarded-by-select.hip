// case: shuffle-default-width
// why: The conditional expression drops every value that came from outside the group.
#include <hip/hip_runtime.h>

__global__ void offsets(int* counts) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned lane = threadIdx.x & 31;
  int v = counts[i];
#pragma unroll
  for (unsigned d = 1; d <= 16; d <<= 1) {
    const int other = __shfl_up(v, d);  // note: shuffle-default-width
    v += d <= lane ? other : 0;
  }
  counts[i] = v;
}
