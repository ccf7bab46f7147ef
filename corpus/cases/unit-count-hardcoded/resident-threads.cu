// case: unit-count-hardcoded
// why: The unit count is asked for, but the threads that each unit holds are an A100's.
#include <cuda_runtime.h>

constexpr int kMaxThreadsPerSM = 2048;  // note: unit-count-hardcoded

__global__ void scale(float* x, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) x[i] *= 2.0f;
}

void launch(const cudaDeviceProp& prop, float* x, int n) {
  const int blocks = prop.multiProcessorCount * (kMaxThreadsPerSM / 256);  // allow: unit-count-hardcoded
  scale<<<blocks, 256>>>(x, n);  // allow: unit-count-hardcoded
}
