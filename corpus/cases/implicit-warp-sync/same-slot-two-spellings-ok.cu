// case: implicit-warp-sync
// why: warp * 32 + lane is the thread's own slot, and the other array was filled before the barrier.
#include <cuda_runtime.h>

__global__ void weigh(float* x, const float* w) {
  __shared__ float mine[256], weights[256];
  const int t = threadIdx.x;
  weights[t] = w[t];
  __syncthreads();
  const int warp = t / 32, lane = t % 32;
  mine[warp * 32 + lane] = x[t];
  x[t] = mine[t] * weights[(t + 1) % 256];
}
