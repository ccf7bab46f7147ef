// case: changed-meaning
// why: The macro expands to host min and max of floats, which HIP cuts to int.
#include <cuda_runtime.h>

#define CLAMP(v, lo, hi) min(max(v, lo), hi) // allow: changed-meaning

__global__ void fade(float *x, float a) { x[threadIdx.x] *= a; }

void run(float *x, float alpha) {
  const float a = CLAMP(alpha, 0.05f, 0.95f); // expect: changed-meaning
  fade<<<1, 256>>>(x, a);
}
