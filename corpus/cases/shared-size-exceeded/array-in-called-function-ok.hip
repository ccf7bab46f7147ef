// case: shared-size-exceeded -- --target gfx942
// why: A helper's array counts once, however often it is called: 57344 bytes.
#include <hip/hip_runtime.h>

__device__ float mirrored(float v) {
  __shared__ float scratch[8192];
  __syncthreads();
  scratch[threadIdx.x * 8] = v;
  __syncthreads();
  return scratch[8184 - threadIdx.x * 8];
}

__global__ void filter(float* x) {
  __shared__ float tile[6144];
  tile[threadIdx.x * 6] = mirrored(x[threadIdx.x]);
  __syncthreads();
  x[threadIdx.x] = mirrored(tile[6138 - threadIdx.x * 6]);
}
