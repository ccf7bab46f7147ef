// case: amd-arch-assumed -- --target gfx908,gfx90a
// why: gfx908 has MFMA, but not for FP64.
#include <hip/hip_runtime.h>

typedef double f64x4 __attribute__((ext_vector_type(4)));

__global__ void product(const double *a, const double *b, f64x4 *c) {
  auto step = [](double x, double y, f64x4 acc) {
    return __builtin_amdgcn_mfma_f64_16x16x4f64(x, y, acc, 0, 0, 0); // expect: amd-arch-assumed
  };
  c[threadIdx.x] = step(a[threadIdx.x], b[threadIdx.x], c[threadIdx.x]); // allow: amd-arch-assumed
}
