// case: warp-size-constexpr
// why: The host pass sees 32 lanes where the gfx9 kernel sees 64, so it launches half of the threads needed.
#include <hip/hip_runtime.h>

struct Arch {
#if defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)  // allow: warp-size-constexpr
  static constexpr int lanes = 64;  // allow: warp-size-constexpr
#else
  static constexpr int lanes = 32;  // allow: warp-size-constexpr
#endif
};

__global__ void row_sums(const float* a, float* y, int cols) {
  float s = 0.0f;
  for (int c = threadIdx.x; c < cols; c += Arch::lanes) s += a[blockIdx.x * cols + c];  // allow: warp-size-constexpr
  for (int d = Arch::lanes / 2; d > 0; d /= 2) s += __shfl_down(s, d);  // allow: warp-size-constexpr
  if (threadIdx.x == 0) y[blockIdx.x] = s;
}

void run(const float* a, float* y, int rows, int cols) {
  row_sums<<<rows, Arch::lanes>>>(a, y, cols);  // expect: warp-size-constexpr
}
