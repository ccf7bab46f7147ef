// case: lane-mask-32bit
// why: Each element of the shared array has 32 bits, so the votes of lanes 32 to 63 are lost.
#include <hip/hip_runtime.h>

__global__ void count_kept(const float* score, float cut, int* kept) {
  __shared__ unsigned votes[32];  // allow: lane-mask-32bit
  const int wave = threadIdx.x / warpSize;
  const unsigned long long mine = __ballot(score[blockIdx.x * blockDim.x + threadIdx.x] > cut);  // allow: lane-mask-32bit
  if (threadIdx.x % warpSize == 0) votes[wave] = mine;  // expect: lane-mask-32bit
  __syncthreads();
  if (threadIdx.x < blockDim.x / warpSize) atomicAdd(kept, __popcll(votes[threadIdx.x]));  // allow: lane-mask-32bit
}
