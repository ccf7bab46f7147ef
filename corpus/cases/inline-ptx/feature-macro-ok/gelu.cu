// case: inline-ptx
// why: A feature macro from the header stands between the platform test and the PTX.
#include "features.h"

__global__ void activate(float* x) {
  float v = x[threadIdx.x];
#ifdef FAST_TANH_AVAILABLE
  asm("tanh.approx.f32 %0, %0;" : "+f"(v));
#else
  v = tanhf(v);
#endif
  x[threadIdx.x] = v;
}
