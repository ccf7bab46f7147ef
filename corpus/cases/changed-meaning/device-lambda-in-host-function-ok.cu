// case: changed-meaning
// why: The floating max runs on the device, and the host min takes ints.
#include <cuda_runtime.h>

template <typename F>
__global__ void for_each(int n, F f) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) f(i);
}

void relu(float *x, int n) {
  const int blocks = min((n + 255) / 256, 4096);
  for_each<<<blocks, 256>>>(n, [=] __device__(int i) { x[i] = max(x[i], 0.0f); });
}
