// case: divergent-barrier
// why: All threads that enter the uniform arm leave the kernel, by one return or the other.
#include <cuda_runtime.h>

__global__ void add_rows(float* out, const int* ids, int n) {
  if (ids == nullptr) {
    if (threadIdx.x >= n) return;
    out[threadIdx.x] += 1.0f;
    return;
  }
  __shared__ int rows[256];
  rows[threadIdx.x] = ids[threadIdx.x];
  __syncthreads();
  out[rows[255 - threadIdx.x]] += 1.0f;
}
