// case: shared-size-hardcoded -- --target gfx942,gfx950
// why: The clamp fits both targets, and leaves most of gfx950's capacity unused.
#include <hip/hip_runtime.h>
#include <algorithm>

__global__ void cache_rows(const float* x, float* out, int cached) {
  extern __shared__ float rows[];
  if (threadIdx.x < cached) rows[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = rows[0];
}

void launch(const float* x, float* out, size_t wanted) {
  const size_t lds_bytes = std::min<size_t>(wanted, 0x10000);  // note: shared-size-hardcoded
  hipLaunchKernelGGL(cache_rows, dim3(1), dim3(256), lds_bytes, 0, x, out, lds_bytes / 4);  // allow: shared-size-hardcoded
}
