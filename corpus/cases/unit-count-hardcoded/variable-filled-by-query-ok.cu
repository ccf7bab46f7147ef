// case: unit-count-hardcoded
// why: The 108 is only the value before the query.
#include <cuda_runtime.h>

__global__ void scale(float* x, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) x[i] *= 2.0f;
}

void launch(float* x, int n, int device) {
  int sm_count = 108;
  cudaDeviceGetAttribute(&sm_count, cudaDevAttrMultiProcessorCount, device);
  scale<<<sm_count * 4, 256>>>(x, n);
}
