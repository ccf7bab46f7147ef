// case: changed-meaning
// why: HIP's host min takes ints, so the rate is cut to 0.
#include <cuda_runtime.h>

__global__ void step(float* w, const float* g, float rate) { w[threadIdx.x] -= rate * g[threadIdx.x]; }

void launch(float* w, const float* g, float rate) {
  const float capped = min(rate, 0.5f);  // expect: changed-meaning
  step<<<1, 256>>>(w, g, capped);
}
