// case: changed-meaning
// why: Both arguments are ints by the time of the call; the other calls are qualified or typed.
#include <cuda_runtime.h>
#include <algorithm>
#include <cmath>

__global__ void scale(float *x, float a) { x[threadIdx.x] *= a; }

void run(float *x, size_t cols, float a) {
  const int threads = min(static_cast<int>(cols), 1024);
  scale<<<1, threads>>>(x, (std::min)(fmaxf(a, 0.f), 1.f));
}
