// case: changed-meaning
// why: The host call is qualified, the other is of ints, and device code has every overload.
#include <cuda_runtime.h>
#include <algorithm>

__global__ void step(float* w, const float* g, float rate) { w[threadIdx.x] -= rate * max(g[threadIdx.x], -1.0f); }

void launch(float* w, const float* g, float rate, int n) {
  const float capped = std::min(rate, 0.5f);
  step<<<1, min(n, 256)>>>(w, g, capped);
}
