// case: shared-size-hardcoded -- --target gfx942,gfx950
// why: The function gives gfx950's 160 KiB for gfx942 too, which has 64.
#include <hip/hip_runtime.h>

constexpr size_t max_lds_bytes() { return 160 * 1024; } // expect: shared-size-hardcoded

__global__ void skinny_gemm(float *x) {
  extern __shared__ float a[];
  a[threadIdx.x] = x[threadIdx.x];
}

bool try_run(float *x, int k, int n) {
  const size_t lds = sizeof(float) * k * n;
  if (lds > max_lds_bytes()) return false; // allow: shared-size-hardcoded
  skinny_gemm<<<1, 256, lds>>>(x); // allow: shared-size-hardcoded
  return true;
}
