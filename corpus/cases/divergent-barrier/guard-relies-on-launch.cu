// case: divergent-barrier
// why: Only a launch with n a multiple of the block size saves this, and the source does not show one.
#include <cuda_runtime.h>

__global__ void mirror(const float* in, float* out, int n) {
  __shared__ float tile[256];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {  // allow: divergent-barrier
    tile[threadIdx.x] = in[i];
    __syncthreads();  // expect: divergent-barrier
    out[i] = tile[255 - threadIdx.x];
  }
}
