// case: shared-size-hardcoded
// why: A table of NVIDIA capacities stands in for asking the device.
#include <cuda_runtime.h>

__global__ void flip(float* x, int cols) {
  extern __shared__ float row[];
  row[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = row[cols - 1 - threadIdx.x];
}

static size_t max_shared_bytes(bool hopper) {
  return hopper ? 227 * 1024 : 163 * 1024;  // expect: shared-size-hardcoded
}

bool launch(float* x, int cols, bool hopper) {
  const size_t bytes = cols * sizeof(float);
  if (bytes > max_shared_bytes(hopper)) return false;  // allow: shared-size-hardcoded
  flip<<<1, 256, bytes>>>(x, cols);  // allow: shared-size-hardcoded
  return true;
}
