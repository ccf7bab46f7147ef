// case: warp-size-hardcoded
// why: The 32s count the bits of a word and the banks of shared memory; the wave is measured by warpSize.
#include <hip/hip_runtime.h>

__device__ int padded(int slot) { return slot + slot / 32; }

__global__ void count_members(const int* ids, const unsigned* set, int* total) {
  __shared__ int stage[256 + 256 / 32];
  const int id = ids[blockIdx.x * blockDim.x + threadIdx.x];
  stage[padded(threadIdx.x)] = (set[id >> 5] >> (id & 31)) & 1;
  __syncthreads();
  int n = stage[padded(255 - threadIdx.x)];
  for (int d = warpSize / 2; d > 0; d /= 2) n += __shfl_down(n, d);
  if (threadIdx.x % warpSize == 0) atomicAdd(total, n);
}
