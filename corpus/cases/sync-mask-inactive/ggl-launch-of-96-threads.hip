// case: sync-mask-inactive
// why: The second 64-lane wave of a 96-thread block has only 32 lanes.
#include <hip/hip_runtime.h>

template <int THREADS>
__global__ void head_pairs(float* x) {
  float& v = x[blockIdx.x * THREADS + threadIdx.x];
  v += __shfl_xor_sync(~0ull, v, 1);  // expect: sync-mask-inactive
}

void run(float* x, int heads, hipStream_t stream) {
  hipLaunchKernelGGL(head_pairs<96>, dim3(heads), dim3(96), 0, stream, x);  // allow: sync-mask-inactive
}
