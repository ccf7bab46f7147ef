// case: shared-size-exceeded
// why: Only gfx950 gets the 128 KiB tile; the others get 32 KiB.
#include <hip/hip_runtime.h>

__device__ constexpr int tile_rows() {
#if defined(__gfx950__)
  return 128;
#else
  return 32;
#endif
}

__global__ void flip(float *x) {
  __shared__ float tile[tile_rows()][256];
  for (int r = 0; r < tile_rows(); ++r) tile[r][threadIdx.x] = x[r * 256 + threadIdx.x];
  __syncthreads();
  for (int r = 0; r < tile_rows(); ++r) x[r * 256 + threadIdx.x] = tile[r][255 - threadIdx.x];
}
