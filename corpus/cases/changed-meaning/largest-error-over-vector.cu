// case: changed-meaning
// why: HIP's host max cuts each error to an int, so the check passes wrong results.
#include <cuda_runtime.h>
#include <cmath>
#include <vector>

__global__ void saxpy(float *y, const float *x) { y[threadIdx.x] += 2.f * x[threadIdx.x]; }

float largest_error(const std::vector<float> &y) {
  float worst = 0.0f;
  for (float v : y) worst = max(worst, std::fabs(v - 4.0f)); // expect: changed-meaning
  return worst;
}
