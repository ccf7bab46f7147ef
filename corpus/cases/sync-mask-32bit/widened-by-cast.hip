// case: sync-mask-32bit
// why: The cast widens the type after the complement was taken in 32 bits.
#include <hip/hip_runtime.h>

__global__ void broadcast_first(float* x) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  x[i] = __shfl_sync(static_cast<unsigned long long>(~0u), x[i], 0);  // expect: sync-mask-32bit
}
