// case: lane-mask-32bit
// why: Each half is masked or shifted out before it is counted, and the counts are added.
#include <hip/hip_runtime.h>

__device__ int count_votes(bool pred) {
  const unsigned long long votes = __ballot(pred);
  return __popc(votes & 0xffffffffu) + __popc(votes >> 32);
}

__global__ void count_odd(const int* x, int* out) { out[threadIdx.x] = count_votes(x[threadIdx.x] & 1); }
