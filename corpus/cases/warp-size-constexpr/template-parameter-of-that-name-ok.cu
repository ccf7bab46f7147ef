// case: warp-size-constexpr
// why: Here warpSize is a template parameter, a member and a function parameter.
#include <cuda_runtime.h>

template <int warpSize>
__global__ void stage(const float* x, float* out) {
  __shared__ float row[warpSize];
  row[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = row[warpSize - 1 - threadIdx.x];
}

struct Device {
  int warpSize;
  int waves(int threads) const { return threads / warpSize; }
};

int round_up(int n, int warpSize) { return (n + warpSize - 1) / warpSize * warpSize; }

void launch(const Device* device, const float* x, float* out) {
  if (device->warpSize == 64) stage<64><<<1, 64>>>(x, out);
  else stage<32><<<1, 32>>>(x, out);
}
