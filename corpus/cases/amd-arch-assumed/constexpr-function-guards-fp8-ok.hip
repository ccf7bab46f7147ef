// case: amd-arch-assumed -- --target gfx90a,gfx942,gfx1100
// why: Only gfx942 takes the arm with the FP8 conversion.
#include <hip/hip_runtime.h>

__device__ constexpr bool has_fp8() {
#if defined(__gfx942__)
  return true;
#else
  return false;
#endif
}

__device__ int pack_in_software(float a, float b);

template <typename T>
__device__ int pack(T a, T b) {
  if constexpr (has_fp8()) return __builtin_amdgcn_cvt_pk_fp8_f32(a, b, 0, false);
  else return pack_in_software(a, b);
}

__global__ void quantise(const float2 *x, int *q) { q[threadIdx.x] = pack(x[threadIdx.x].x, x[threadIdx.x].y); }
