// case: sync-mask-inactive
// why: The block fills half of a 64-lane wave, and the mask names the other half too.
#include <hip/hip_runtime.h>

#define FULL_MASK 0xffffffffffffffffull  // allow: sync-mask-inactive

__global__ void rows_sorted(const int* x, int* sorted) {
  const int at = blockIdx.x * 33 + threadIdx.x;
  sorted[blockIdx.x] = __all_sync(FULL_MASK, x[at] <= x[at + 1]);  // expect: sync-mask-inactive
}

void launch(const int* x, int* sorted, int rows) {
  hipLaunchKernelGGL(rows_sorted, dim3(rows), dim3(32), 0, 0, x, sorted);  // allow: sync-mask-inactive
}
