// case: unit-count-hardcoded -- --target gfx942
// why: The grid-wide sync needs 608 large blocks resident, which a CPX partition cannot hold.
#include <hip/hip_runtime.h>
#include <hip/hip_cooperative_groups.h>
#include "machine.h"

__global__ void jacobi(float *a, float *b) { // allow: unit-count-hardcoded
  auto grid = cooperative_groups::this_grid(); // allow: unit-count-hardcoded
  const int i = grid.thread_rank();
  b[i] = a[i] * 0.5f;
  grid.sync(); // allow: unit-count-hardcoded
  a[i] = b[grid.size() - 1 - i];
}

void run(float *a, float *b) {
  void *args[] = {&a, &b};
  const dim3 blocks(2 * MI300X_CU_COUNT); // allow: unit-count-hardcoded
  (void)hipLaunchCooperativeKernel((const void *)jacobi, blocks, dim3(1024), args, 0, 0); // allow: unit-count-hardcoded
}
