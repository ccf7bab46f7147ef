// case: unit-count-hardcoded
// why: The constants count samples and cuts of the data, and an architecture number.
#include <cuda_runtime.h>

constexpr int NUM_SAMPLES = 132;
constexpr int NUM_CUTS = 120;
constexpr int MIN_SM_VERSION = 80;

__global__ void score(float* x) { x[blockIdx.y * NUM_SAMPLES + blockIdx.x] += threadIdx.x; }

void launch(float* x, int version) {
  if (version >= MIN_SM_VERSION) score<<<dim3(NUM_SAMPLES, NUM_CUTS), 1>>>(x);
}
