// case: unit-count-hardcoded
// why: The grid is sized for one die of an MI250X.
#include <hip/hip_runtime.h>

static int compute_unit_count() { return 110; } // note: unit-count-hardcoded

__global__ void triad(double *a, const double *b, size_t n) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) a[i] += 3. * b[i];
}

void run(double *a, const double *b, size_t n) {
  const int blocks = 4 * compute_unit_count(); // allow: unit-count-hardcoded
  hipLaunchKernelGGL(triad, dim3(blocks), dim3(256), 0, 0, a, b, n); // allow: unit-count-hardcoded
}
