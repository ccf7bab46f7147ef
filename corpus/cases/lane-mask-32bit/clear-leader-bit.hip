// case: lane-mask-32bit
// why: The bit that is cleared is built in 32 bits, so a leader above lane 31 is never removed.
#include <hip/hip_runtime.h>

__global__ void serve_in_turn(const int* request, int* order) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned long long waiting = __ballot(request[i] != 0);
  for (int turn = 0; waiting != 0; ++turn) {
    const int leader = __ffsll(waiting) - 1;
    if (__lane_id() == leader) order[i] = turn;
    waiting ^= 1u << leader;  // expect: lane-mask-32bit
  }
}
