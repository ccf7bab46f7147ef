// case: shuffle-default-width
// why: The only 32s pick a bit from a word of data; the threads work in whole waves.
#include <hip/hip_runtime.h>

__global__ void leader_is_member(const int* ids, const unsigned* set, int* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int id = ids[i];
  const int member = (set[id / 32] >> (id % 32)) & 1;
  out[i] = __shfl(member, 0);
}
