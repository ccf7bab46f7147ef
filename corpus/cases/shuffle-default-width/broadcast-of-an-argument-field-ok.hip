// case: shuffle-default-width
// why: Every thread reads the same field, so it does not matter which lane is asked for it.
#include <hip/hip_runtime.h>

struct Params { int stride; };

__device__ void clear_row(const Params& p, float* x) {
  const int stride = __shfl(p.stride, 0);
  x[threadIdx.x / 32 * stride + threadIdx.x % 32] = 0.0f;
}
