// case: divergent-barrier
// why: The helper's loop depends on the block only, so every thread calls the lambda equally often.
#include <cuda_runtime.h>

template <class F>
__device__ void for_each_tile(int tiles, F body) {
  for (int t = blockIdx.x; t < tiles; t += gridDim.x) body(t, threadIdx.x);
}

__global__ void reverse_tiles(float* x, int tiles) {
  __shared__ float s[128];
  for_each_tile(tiles, [&](int tile, int tid) {
    s[tid] = x[tile * 128 + tid];
    __syncthreads();
    x[tile * 128 + tid] = s[127 - tid];
    __syncthreads();
  });
}
