// case: lane-mask-32bit
// why: One 32-bit word is stored per wave, so a 64-lane wave loses half of its flags.
#include <cuda_runtime.h>
#include <cstdint>

__global__ void pack_validity(const float* x, uint32_t* words) {  // allow: lane-mask-32bit
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const auto valid = __ballot_sync(__activemask(), !isnan(x[i]));
  if (threadIdx.x % warpSize == 0) words[i / warpSize] = valid;  // expect: lane-mask-32bit
}
