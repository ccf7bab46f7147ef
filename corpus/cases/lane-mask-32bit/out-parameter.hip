// case: lane-mask-32bit
// why: The helper hands the ballot back through a reference to 32 bits.
#include <hip/hip_runtime.h>
#include <cstdint>

__device__ void classify(float v, uint32_t& negative, int& count) {  // allow: lane-mask-32bit
  const unsigned long long votes = __ballot(v < 0.0f);
  count = __popcll(votes);
  negative = votes;  // expect: lane-mask-32bit
}

__global__ void sign_words(const float* x, unsigned long long* signs, int* counts) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  uint32_t negative;  // allow: lane-mask-32bit
  classify(x[i], negative, counts[i]);  // allow: lane-mask-32bit
  signs[i / warpSize] = negative;  // allow: lane-mask-32bit
}
