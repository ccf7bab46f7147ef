// case: sync-mask-32bit
// why: uint32_t(-1) is four bytes wide; the macro only passes it on.
#include <cuda_runtime.h>
#include <cstdint>

#define SHFL_XOR(v, d) __shfl_xor_sync(uint32_t(-1), v, d)  // allow: sync-mask-32bit

__global__ void pair_sums(float* x) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  x[i] += SHFL_XOR(x[i], 1);  // expect: sync-mask-32bit
}
