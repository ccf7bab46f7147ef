// case: lane-mask-32bit
// why: The field that takes the ballot has 64 bits; the narrow one takes its count.
#include <hip/hip_runtime.h>
#include <cstdint>

struct WaveState {
  uint64_t live;
  unsigned live_count;
};

__global__ void start_rays(const float* energy, WaveState* states) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  WaveState state;
  state.live = __ballot(energy[i] > 0.01f);
  state.live_count = __popcll(state.live);
  if (__lane_id() == 0) states[i / warpSize] = state;
}
