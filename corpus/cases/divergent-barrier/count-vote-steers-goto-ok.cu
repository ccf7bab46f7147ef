// case: divergent-barrier
// why: The backward goto depends on __syncthreads_count, which is the same in all threads.
#include <cuda_runtime.h>

__global__ void propagate(int* label, const int* neighbour) {
  int changed;
again:
  const int seen = label[neighbour[threadIdx.x]];
  __syncthreads();
  changed = seen < label[threadIdx.x];
  if (changed) label[threadIdx.x] = seen;
  if (__syncthreads_count(changed) > 0) goto again;
}
