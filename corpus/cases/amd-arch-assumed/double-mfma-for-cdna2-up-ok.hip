// case: amd-arch-assumed -- --target gfx90a,mi300x,gfx950
// why: Every selected target has FP64 MFMA.
#include <hip/hip_runtime.h>

typedef double f64x4 __attribute__((ext_vector_type(4)));

__global__ void product(const double *a, const double *b, f64x4 *c) {
  c[threadIdx.x] = __builtin_amdgcn_mfma_f64_16x16x4f64(a[threadIdx.x], b[threadIdx.x], c[threadIdx.x], 0, 0, 0);
}
