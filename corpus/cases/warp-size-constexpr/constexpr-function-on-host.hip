// case: warp-size-constexpr
// why: The function gives 64 in gfx9 device code and 32 on the host, so the block is half a wave.
#include <hip/hip_runtime.h>

constexpr __host__ __device__ int wave_width() {  // allow: warp-size-constexpr
#if defined(__GFX8__) || defined(__GFX9__)  // allow: warp-size-constexpr
  return 64;  // allow: warp-size-constexpr
#else
  return 32;  // allow: warp-size-constexpr
#endif
}

__global__ void row_sums(const float* x, float* out, int cols) {
  float v = 0.0f;
  for (int c = threadIdx.x; c < cols; c += wave_width()) v += x[blockIdx.x * cols + c];
  atomicAdd(&out[blockIdx.x], v);
}

void launch(const float* x, float* out, int rows, int cols) {
  row_sums<<<rows, wave_width()>>>(x, out, cols);  // expect: warp-size-constexpr
}
