// case: shuffle-mask-dropped
// why: NVIDIA reaches a maskless vote, which no longer builds since Volta.
#include <cuda_runtime.h>

template <typename T>
__device__ T newton_sqrt(T a) {
  T x = a, step;
  do {
    step = (x * x - a) / (2 * x);
    x -= step;
  } while (!__all(step < T(1e-6)));  // expect: shuffle-mask-dropped
  return x;
}

__global__ void roots(float* x) { x[threadIdx.x] = newton_sqrt(x[threadIdx.x]); }  // allow: shuffle-mask-dropped
