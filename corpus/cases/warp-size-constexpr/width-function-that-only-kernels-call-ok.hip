// case: warp-size-constexpr
// why: The function could run on the host, but no host code calls it.
#include <hip/hip_runtime.h>

constexpr int wave_size() {
#if defined(__GFX9__)
  return 64;
#else
  return 32;
#endif
}

__global__ void lanes(int* out) { out[threadIdx.x] = threadIdx.x % wave_size(); }
