// case: implicit-warp-sync
// why: One thread both writes and reads the slots.
#include <cuda_runtime.h>

__global__ void offsets(const int* counts, int* out) {
  __shared__ int start[9];
  if (threadIdx.x == 0) {
    start[0] = 0;
    for (int k = 0; k < 8; ++k) start[k + 1] = start[k] + counts[k];
  }
  __syncthreads();
  out[threadIdx.x] = start[threadIdx.x % 9];
}
