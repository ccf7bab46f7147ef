// case: lane-mask-32bit
// why: The ballot is cut to 32 bits as it is passed to the helper.
#include <hip/hip_runtime.h>

__device__ int first_set(unsigned int bits) {  // allow: lane-mask-32bit
  return __ffs(bits) - 1;  // allow: lane-mask-32bit
}

__global__ void first_match(const int* keys, int wanted, int* where) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned long long hits = __ballot(keys[i] == wanted);
  where[i / warpSize] = first_set(hits);  // expect: lane-mask-32bit
}
