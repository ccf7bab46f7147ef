// case: nvidia-only-api
// why: atomicAdd_block is undeclared in HIP.
#include <cuda_runtime.h>

#define BIN_ADD(p, v) atomicAdd_block(p, v) // allow: nvidia-only-api

__global__ void count(const unsigned char *keys, int *per_block) {
  BIN_ADD(&per_block[blockIdx.x * 256 + keys[threadIdx.x]], 1); // expect: nvidia-only-api
}
