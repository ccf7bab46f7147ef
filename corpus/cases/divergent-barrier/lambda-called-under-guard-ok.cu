// case: divergent-barrier
// why: The return leaves only the lambda, which has no barrier.
#include <cuda_runtime.h>

__global__ void stage_rows(const float* x, float* out, int rows) {
  __shared__ float tile[16][16];
  auto load = [&] {
    if (threadIdx.y >= rows) return 0.0f;
    return x[threadIdx.y * 16 + threadIdx.x];
  };
  tile[threadIdx.y][threadIdx.x] = load();
  __syncthreads();
  out[threadIdx.y * 16 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}
