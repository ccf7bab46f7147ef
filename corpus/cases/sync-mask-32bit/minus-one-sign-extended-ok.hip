// case: sync-mask-32bit -- --target gfx942
// why: The int -1 becomes 64 ones in the mask variable.
#include <hip/hip_runtime.h>

__global__ void spread_first(float* x) {
  const unsigned long long everyone = -1;
  x[threadIdx.x] = __shfl_sync(everyone, x[threadIdx.x], 0);
}

void run(float* x) { spread_first<<<1, 256>>>(x); }
