// case: shared-size-exceeded -- --target gfx942,gfx1100
// why: 16384 static and 57344 dynamic bytes each fit, but not together.
#include <hip/hip_runtime.h>

__global__ void bin(const int* keys, int* out) {
  __shared__ int recent[4096];  // allow: shared-size-exceeded
  extern __shared__ int bins[];  // allow: shared-size-exceeded
  recent[threadIdx.x] = bins[threadIdx.x] = keys[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = recent[keys[0]] + bins[keys[1]];
}

void launch(const int* keys, int* out, hipStream_t stream) {
  const size_t bytes = 14336 * sizeof(int);  // allow: shared-size-exceeded
  hipLaunchKernelGGL(bin, dim3(1), dim3(256), bytes, stream, keys, out);  // expect: shared-size-exceeded
}
