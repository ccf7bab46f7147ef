// case: lane-mask-32bit
// why: The 32-bit arm is discarded wherever the wave has 64 lanes.
#include <hip/hip_runtime.h>

constexpr __device__ int wave_width() {
#if defined(__GFX9__)
  return 64;
#else
  return 32;
#endif
}

__global__ void count_set(const int* flags, int* total) {
  const int flag = flags[blockIdx.x * blockDim.x + threadIdx.x];
  int n;
  if constexpr (wave_width() == 32) {
    const unsigned votes = __ballot(flag);
    n = __popc(votes);
  } else {
    n = __popcll(__ballot(flag));
  }
  if (__lane_id() == 0) atomicAdd(total, n);
}
