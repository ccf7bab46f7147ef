// case: sync-mask-32bit
// why: The table's elements are 32 bits wide, which HIP rejects as a mask.
#include <cuda_runtime.h>

__constant__ unsigned kSegment[4] = {0xffu, 0xff00u, 0xff0000u, 0xff000000u};  // allow: sync-mask-32bit

__global__ void segment_heads(const int* x, int* head) {
  const int segment = (threadIdx.x % 32) / 8;
  head[threadIdx.x] = __shfl_sync(kSegment[segment], x[threadIdx.x], 0, 8);  // expect: sync-mask-32bit
}
