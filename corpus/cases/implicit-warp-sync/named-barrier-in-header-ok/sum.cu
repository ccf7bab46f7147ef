// case: implicit-warp-sync
// why: The header's helper is a barrier, although only its assembly says so.
#include "barriers.cuh"
__global__ void sum(const float* in, float* out) {
  __shared__ float part[128];
  part[threadIdx.x] = in[threadIdx.x];
  wait_for<1, 128>();
  if (threadIdx.x < 16) out[threadIdx.x] = part[threadIdx.x] + part[threadIdx.x + 16];
}
