// case: divergent-barrier
// why: The header's helper is a block barrier in assembly, and half of the block calls it.
#include "barriers.cuh"
__global__ void scale(float* out) {
  if (threadIdx.x < 64) {  // allow: divergent-barrier
    whole_block();  // expect: divergent-barrier
    out[threadIdx.x] *= 2;
  }
}
void run(float* out) { scale<<<1, 128>>>(out); }
