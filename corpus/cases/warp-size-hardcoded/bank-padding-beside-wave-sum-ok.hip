// case: warp-size-hardcoded
// why: The shift by 5 pads for 32 memory banks and has nothing to do with the wave.
#include <hip/hip_runtime.h>

#define LOG_NUM_BANKS 5
#define PADDED(i) ((i) + ((i) >> LOG_NUM_BANKS))

__global__ void mirrored_dot(const float* x, float* out) {
  __shared__ float s[PADDED(256)];
  s[PADDED(threadIdx.x)] = x[threadIdx.x];
  __syncthreads();
  float v = s[PADDED(threadIdx.x)] * s[PADDED(255 - threadIdx.x)];
  for (int d = warpSize / 2; d > 0; d /= 2) v += __shfl_down(v, d);
  if (__lane_id() == 0) atomicAdd(out, v);
}
