// case: warp-size-constexpr
// why: Only device code calls the function; the host asks the device.
#include <hip/hip_runtime.h>

constexpr __device__ int wave_width() {
#if defined(__GFX8__) || defined(__GFX9__)
  return 64;
#else
  return 32;
#endif
}

__global__ void row_sums(const float* x, float* out, int cols) {
  constexpr int width = wave_width();
  __shared__ float part[width];
  part[threadIdx.x] = 0.0f;
  for (int c = threadIdx.x; c < cols; c += width) part[threadIdx.x] += x[blockIdx.x * cols + c];
  atomicAdd(&out[blockIdx.x], part[threadIdx.x]);
}

void launch(const float* x, float* out, int rows, int cols) {
  hipDeviceProp_t prop;
  (void)hipGetDeviceProperties(&prop, 0);
  row_sums<<<rows, prop.warpSize>>>(x, out, cols);
}
