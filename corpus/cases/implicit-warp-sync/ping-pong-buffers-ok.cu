// case: implicit-warp-sync
// why: Each step reads one buffer and writes the other, and a barrier ends the step.
#include <cuda_runtime.h>

__global__ void scan(int* x) {
  __shared__ int buffer[2][256];
  const int t = threadIdx.x;
  int in = 0;
  buffer[in][t] = x[t];
  __syncthreads();
  for (int d = 1; d < 256; d *= 2) {
    buffer[1 - in][t] = buffer[in][t];
    if (t >= d) buffer[1 - in][t] += buffer[in][t - d];
    in = 1 - in;
    __syncthreads();
  }
  x[t] = buffer[in][t];
}
