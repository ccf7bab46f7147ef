// case: warp-size-constexpr
// why: warpSize is read inside a device lambda, though a host function holds its text.
#include <hip/hip_runtime.h>

template <class F>
__global__ void for_each(int n, F f) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) f(i);
}

void label_waves(int* label, int n) {
  for_each<<<(n + 255) / 256, 256>>>(n, [=] __device__(int i) { label[i] = i / warpSize; });
}
