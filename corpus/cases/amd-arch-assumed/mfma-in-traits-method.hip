// case: amd-arch-assumed
// why: The AMD arm includes gfx1100 and gfx1201, which have no MFMA.
#include <hip/hip_runtime.h>

#ifdef __HIP_PLATFORM_AMD__ // allow: amd-arch-assumed
using half4 = _Float16 __attribute__((ext_vector_type(4)));
using float4v = float __attribute__((ext_vector_type(4)));

template <int M> struct Mma;
template <> struct Mma<16> {
  static __device__ float4v run(half4 a, half4 b, float4v c) {
    return __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0); // expect: amd-arch-assumed
  }
};

__global__ void product(const half4 *a, const half4 *b, float4v *c) {
  c[threadIdx.x] = Mma<16>::run(a[threadIdx.x], b[threadIdx.x], c[threadIdx.x]); // allow: amd-arch-assumed
}
#endif
