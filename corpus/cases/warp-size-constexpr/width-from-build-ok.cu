// case: warp-size-constexpr
// why: The build supplies the width to both passes.
#include <cuda_runtime.h>

#ifdef __HIP_PLATFORM_AMD__
#ifndef ROCM_WAVEFRONT_SIZE
#define ROCM_WAVEFRONT_SIZE 64
#endif
constexpr int kWave = ROCM_WAVEFRONT_SIZE;
#else
constexpr int kWave = 32;
#endif

__global__ void reverse(float* x) {
  __shared__ float row[kWave];
  row[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = row[kWave - 1 - threadIdx.x];
}

void launch(float* x) { reverse<<<1, kWave>>>(x); }
