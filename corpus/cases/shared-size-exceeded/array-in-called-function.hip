// case: shared-size-exceeded -- --target gfx942
// why: The kernel's 40960 bytes and the helper's 32768 make 73728.
#include <hip/hip_runtime.h>

__device__ float mirrored(float v) {
  __shared__ float scratch[8192];  // allow: shared-size-exceeded
  scratch[threadIdx.x * 8] = v;
  __syncthreads();
  return scratch[8184 - threadIdx.x * 8];
}

__global__ void filter(float* x) {  // allow: shared-size-exceeded
  __shared__ float tile[10240];  // expect: shared-size-exceeded
  tile[threadIdx.x * 10] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = mirrored(tile[10230 - threadIdx.x * 10]);  // allow: shared-size-exceeded
}
