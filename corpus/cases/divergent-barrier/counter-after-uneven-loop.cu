// case: divergent-barrier
// why: The count is built from constants, but each thread leaves the first loop with its own.
#include <cuda_runtime.h>

__global__ void by_depth(const int* parent, float* x) {
  int depth = 0;
  for (int node = threadIdx.x; parent[node] != node; node = parent[node]) ++depth;
  do {
    x[threadIdx.x] *= 0.5f;
    __syncthreads();  // expect: divergent-barrier
  } while (--depth > 0);  // allow: divergent-barrier
  __syncthreads();
}
