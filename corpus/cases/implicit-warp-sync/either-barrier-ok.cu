// case: implicit-warp-sync
// why: Each trip ends in one of the two synchronisations.
__global__ void total(const float* in, float* out) {
  __shared__ float sums[256];
  sums[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  for (int half = 128; half > 0; half /= 2) {
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
    if (half > warpSize / 2) {
      __syncthreads();
    } else {
      __syncwarp();
    }
  }
  if (threadIdx.x < 2) out[threadIdx.x] = sums[0];
}
