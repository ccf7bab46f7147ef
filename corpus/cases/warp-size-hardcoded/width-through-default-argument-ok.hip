// case: warp-size-hardcoded
// why: The wrapper's default passes the logical width to every shuffle.
#include <hip/hip_runtime.h>

#define WARP_SIZE 32

template <int Width = WARP_SIZE>
__device__ float group_sum(float v) {
#pragma unroll
  for (int d = Width / 2; d > 0; d >>= 1) v += __shfl_xor(v, d, Width);
  return v;
}

__global__ void block_sum(const float* x, float* out) {
  __shared__ float partial[WARP_SIZE];
  const int lane = threadIdx.x % WARP_SIZE;
  float v = group_sum(x[blockIdx.x * blockDim.x + threadIdx.x]);
  if (lane == 0) partial[threadIdx.x / WARP_SIZE] = v;
  __syncthreads();
  v = group_sum(lane < blockDim.x / WARP_SIZE ? partial[lane] : 0.0f);
  if (threadIdx.x == 0) out[blockIdx.x] = v;
}
