// case: sync-mask-inactive
// why: The block is 32 wide but two deep, so its waves are full.
#include <hip/hip_runtime.h>

__global__ void rows_sorted(const int* x, int* sorted) {
  const int at = (blockIdx.x * 2 + threadIdx.y) * 33 + threadIdx.x;
  if (!__all_sync(~0ull, x[at] <= x[at + 1])) sorted[blockIdx.x] = 0;
}

void launch(const int* x, int* sorted, int rows) { rows_sorted<<<rows / 2, dim3(32, 2)>>>(x, sorted); }
