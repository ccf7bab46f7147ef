// case: sync-mask-32bit
// why: The function returns 0xffffffff in 64 bits, which leaves out lanes 32 to 63 of a full wave.
#include <cuda_runtime.h>

__device__ constexpr unsigned long long every_lane() { return 0xffffffff; }  // allow: sync-mask-32bit

__global__ void all_sorted(const int* x, int* unsorted) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (!__all_sync(every_lane(), x[i] <= x[i + 1])) *unsorted = 1;  // expect: sync-mask-32bit
}

void check_sorted(const int* x, int* unsorted, int blocks) { all_sorted<<<blocks, 256>>>(x, unsorted); }  // allow: sync-mask-32bit
