// case: shuffle-default-width
// why: Both halves of the pivot come from lane 0 of the wave, not from the group's own first lane.
#include <hip/hip_runtime.h>

__device__ double take(double x, int source) {
  const int hi = __shfl(__double2hiint(x), source);  // expect: shuffle-default-width
  const int lo = __shfl(__double2loint(x), source);  // allow: shuffle-default-width
  return __hiloint2double(hi, lo);
}

__global__ void divide_by_pivot(double* rows) {
  const int row = threadIdx.x / 32;  // allow: shuffle-default-width
  const int lane = threadIdx.x % 32;  // allow: shuffle-default-width
  double& v = rows[row * 32 + lane];
  v /= take(v, 0);  // allow: shuffle-default-width
}
