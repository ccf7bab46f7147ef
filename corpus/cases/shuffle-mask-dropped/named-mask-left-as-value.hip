// case: shuffle-mask-dropped -- --target gfx90a
// why: The constant is shuffled in place of the value, which becomes the source lane.
#include <hip/hip_runtime.h>

#define FULL_MASK 0xffffffffu  // allow: shuffle-mask-dropped

__global__ void first_of_wave(int* x) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  x[i] = __shfl(FULL_MASK, x[i], 0);  // expect: shuffle-mask-dropped
}
