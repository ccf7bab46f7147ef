// case: amd-arch-assumed
// why: Each family gets the builtin it has, and all others a portable loop.
#include <hip/hip_runtime.h>
#include "family.h"

__device__ inline int dot4(int a, int b, int c) {
#if defined(CDNA) || defined(RDNA2)
  return __builtin_amdgcn_sdot4(a, b, c, false);
#elif defined(RDNA3) || defined(RDNA4)
  return __builtin_amdgcn_sudot4(true, a, true, b, c, false);
#else
  for (int s = 0; s < 32; s += 8) c += (signed char)(a >> s) * (signed char)(b >> s);
  return c;
#endif
}

__global__ void dot(const int *a, const int *b, int *c) { c[threadIdx.x] = dot4(a[threadIdx.x], b[threadIdx.x], 0); }
