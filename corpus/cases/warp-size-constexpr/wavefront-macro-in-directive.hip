// case: warp-size-constexpr
// why: The macro is gone, so the test reads 0 == 64 and CDNA gets the narrow mask.
#include <hip/hip_runtime.h>

#if __AMDGCN_WAVEFRONT_SIZE__ == 64  // expect: warp-size-constexpr
typedef unsigned long long mask_t;
#else
typedef unsigned int mask_t;
#endif

__global__ void votes(const int* x, mask_t* out) { *out = __ballot(x[threadIdx.x]); }
