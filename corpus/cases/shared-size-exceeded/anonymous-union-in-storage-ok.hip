// case: shared-size-exceeded -- --target gfx942,gfx1100
// why: The two large members overlap, so the whole is 40960 + 16384 = 57344 bytes.
#include <hip/hip_runtime.h>

struct Storage {
  float q[4096];
  union {
    float k[10240];
    double o[5120];
  };
};

__global__ void attend(float *x) {
  __shared__ Storage s;
  s.q[threadIdx.x] = s.k[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = s.q[0] + s.k[1];
}
