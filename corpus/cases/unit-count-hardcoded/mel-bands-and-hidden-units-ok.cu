// case: unit-count-hardcoded
// why: The grids follow the data: 80 mel bands and 304 hidden units.
#include <cuda_runtime.h>

constexpr int kNumMels = 80;
constexpr int NUM_UNITS = 304;

__global__ void log_band(float *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = logf(x[blockIdx.x * blockDim.x + threadIdx.x]); }
__global__ void add_unit_bias(float *h, const float *bias) { h[blockIdx.x * blockDim.x + threadIdx.x] += bias[blockIdx.x]; }

void run(float *mel, float *hidden, const float *bias, int frames) {
  log_band<<<kNumMels, frames>>>(mel);
  add_unit_bias<<<NUM_UNITS, frames>>>(hidden, bias);
}
