// case: nvidia-only-api
// why: The project's header defines both intrinsics for AMD.
#include <cuda_runtime.h>
#include "vendors/compat.h"

__global__ void matvec(const int *a, const int *b, int *c, int n) {
  if (n < 0) __trap();
  c[threadIdx.x] = __dp4a(a[threadIdx.x], b[threadIdx.x], 0);
}
