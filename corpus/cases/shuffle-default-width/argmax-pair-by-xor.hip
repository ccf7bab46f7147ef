// case: shuffle-default-width
// why: Xor distances below 32 stay inside each group of 32, so the missing width changes nothing.
#include <hip/hip_runtime.h>

__global__ void best_expert(const float* logits, int* choice) {
  const int token = threadIdx.x / 32;  // allow: shuffle-default-width
  const int lane = threadIdx.x % 32;  // allow: shuffle-default-width
  float best = logits[token * 32 + lane];
  int who = lane;
  for (int m = 16; m; m >>= 1) {  // allow: shuffle-default-width
    const float other = __shfl_xor(best, m);  // note: shuffle-default-width
    const int other_who = __shfl_xor(who, m);  // allow: shuffle-default-width
    if (other > best || (other == best && other_who < who)) {
      best = other;
      who = other_who;
    }
  }
  if (lane == 0) choice[token] = who;  // allow: shuffle-default-width
}
