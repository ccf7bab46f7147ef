// case: warp-size-hardcoded
// why: The 32 is the number of bits in a bitmap word; the vote is counted per hardware wave.
#include <hip/hip_runtime.h>

__device__ bool bit_is_set(const unsigned* words, int i) { return (words[i >> 5] >> (i & 31)) & 1u; }

__global__ void count_valid(const unsigned* validity, int* valid) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned long long votes = __ballot(bit_is_set(validity, i));
  if (threadIdx.x % warpSize == 0) atomicAdd(valid, __popcll(votes));
}
