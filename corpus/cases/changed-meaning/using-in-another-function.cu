// case: changed-meaning
// why: The using-declaration is local to another function, so this call gets HIP's int overload.
#include <cuda_runtime.h>
#include <algorithm>

float smaller(float a, float b) {
  using std::min;
  return min(a, b);
}

double tolerance(double wanted, double floor_value) {
  return min(wanted, floor_value); // expect: changed-meaning
}

__global__ void clear(float *x) { x[threadIdx.x] = 0.f; }
