// case: lane-mask-32bit
// why: The narrow helper gets only a word from memory; the ballot goes to the wide overload.
#include <hip/hip_runtime.h>

__device__ int first_set(unsigned int bits) { return __ffs(bits) - 1; }
__device__ int first_set(unsigned long long bits) { return __ffsll(bits) - 1; }

__global__ void first_match(const int* keys, const unsigned* free_slots, int wanted, int* where) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned long long hits = __ballot(keys[i] == wanted);
  where[i] = first_set(hits) + first_set(free_slots[i]);
}
