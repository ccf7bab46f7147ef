// case: warp-size-hardcoded
// why: The step for 64 lanes is compiled for the architectures that have them.
#include <hip/hip_runtime.h>

__global__ void largest(const int* x, int* out) {
  int v = x[blockIdx.x * blockDim.x + threadIdx.x];
#if defined(__GFX9__)
  v = max(v, __shfl_xor(v, 32));
#endif
  v = max(v, __shfl_xor(v, 16));
  v = max(v, __shfl_xor(v, 8));
  v = max(v, __shfl_xor(v, 4));
  v = max(v, __shfl_xor(v, 2));
  v = max(v, __shfl_xor(v, 1));
  if (__lane_id() == 0) atomicMax(out, v);
}
