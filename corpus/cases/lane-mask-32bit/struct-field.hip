// case: lane-mask-32bit
// why: The field keeps 32 of the ballot's 64 bits, so upper lanes never count as live.
#include <hip/hip_runtime.h>

struct WaveState {
  unsigned live;  // allow: lane-mask-32bit
  int steps;
};

__global__ void start_rays(const float* energy, WaveState* states) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  WaveState state;
  state.steps = 0;
  state.live = __ballot(energy[i] > 0.01f);  // expect: lane-mask-32bit
  if (__lane_id() == 0) states[i / warpSize] = state;
}
