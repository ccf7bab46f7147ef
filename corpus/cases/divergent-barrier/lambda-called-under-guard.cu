// case: divergent-barrier
// why: The lambda holds a barrier, and only the first rows of the block call it.
#include <cuda_runtime.h>

__global__ void stage_rows(const float* x, float* out, int rows) {
  __shared__ float tile[16][16];
  auto load = [&] {
    tile[threadIdx.y][threadIdx.x] = x[threadIdx.y * 16 + threadIdx.x];
    __syncthreads();  // allow: divergent-barrier
  };
  if (threadIdx.y < rows) load();  // expect: divergent-barrier
  __syncthreads();
  out[threadIdx.y * 16 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}

void launch(const float* x, float* out, int rows) { stage_rows<<<1, dim3(16, 16)>>>(x, out, rows); }
