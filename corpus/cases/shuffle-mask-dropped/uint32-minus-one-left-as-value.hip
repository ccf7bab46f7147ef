// case: shuffle-mask-dropped -- --target gfx942
// why: The old mask is shuffled as the value, the value is the lane mask and the distance is the width.
#include <hip/hip_runtime.h>
#include <cstdint>

__global__ void wave_or(int* flags) {
  int v = flags[threadIdx.x];
  for (int d = 16; d > 0; d /= 2) v |= __shfl_xor(uint32_t(-1), v, d);  // expect: shuffle-mask-dropped
  flags[threadIdx.x] = v;
}
