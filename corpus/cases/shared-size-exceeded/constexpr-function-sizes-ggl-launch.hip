// case: shared-size-exceeded -- --target gfx90a,gfx1100
// why: Three stages of two 128 by 32 float tiles come to 98304 bytes of 65536.
#include <hip/hip_runtime.h>

constexpr size_t stage_bytes(int m, int n, int k) { return (m * k + n * k) * sizeof(float); } // allow: shared-size-exceeded

__global__ void gemm(float *c) { // allow: shared-size-exceeded
  extern __shared__ float tiles[]; // allow: shared-size-exceeded
  tiles[threadIdx.x] = c[threadIdx.x];
  __syncthreads();
  c[threadIdx.x] = tiles[255 - threadIdx.x];
}

void run(float *c, hipStream_t stream) {
  constexpr size_t lds = 3 * stage_bytes(128, 128, 32); // allow: shared-size-exceeded
  hipLaunchKernelGGL(gemm, dim3(1), dim3(256), lds, stream, c); // expect: shared-size-exceeded
}
