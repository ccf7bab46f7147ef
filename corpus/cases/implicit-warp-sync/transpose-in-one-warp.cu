// case: implicit-warp-sync
// why: Lanes read the transposed cell, written by another lane of the warp, with no sync.
#include <cuda_runtime.h>

__global__ void transpose_4x4(float* m) {
  __shared__ float tile[4][4];
  float* mine = m + blockIdx.x * 16;
  tile[threadIdx.y][threadIdx.x] = mine[threadIdx.y * 4 + threadIdx.x];  // allow: implicit-warp-sync
  mine[threadIdx.y * 4 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];  // expect: implicit-warp-sync
}

void run(float* m, int count) { transpose_4x4<<<count, dim3(4, 4)>>>(m); }  // allow: implicit-warp-sync
