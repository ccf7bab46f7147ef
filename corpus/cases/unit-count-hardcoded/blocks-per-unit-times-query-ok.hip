// case: unit-count-hardcoded
// why: The fixed number is per unit; the count of units comes from the device.
#include <hip/hip_runtime.h>

constexpr int kBlocksPerCu = 8;

__global__ void scale(float *x, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) x[i] *= 2.f;
}

void run(float *x, int n) {
  int num_cus = 0;
  (void)hipDeviceGetAttribute(&num_cus, hipDeviceAttributeMultiprocessorCount, 0);
  scale<<<num_cus * kBlocksPerCu, 256>>>(x, n);
}
