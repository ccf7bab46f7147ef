// case: divergent-barrier
// why: The thread-dependent break leaves only the macro's own loop.
#include <cuda_runtime.h>

#define LOAD_IF_INSIDE(dst, src, i, n) \
  do {                                 \
    (dst) = 0.0f;                      \
    if ((i) >= (n)) break;             \
    (dst) = (src)[i];                  \
  } while (0)

__global__ void tile_dots(const float* x, float* out, int n) {
  __shared__ float s[128];
  for (int base = 0; base < n; base += 128) {
    LOAD_IF_INSIDE(s[threadIdx.x], x, base + threadIdx.x, n);
    __syncthreads();
    out[threadIdx.x] += s[127 - threadIdx.x];
    __syncthreads();
  }
}
