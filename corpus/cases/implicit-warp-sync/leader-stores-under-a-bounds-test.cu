// case: implicit-warp-sync -- --target nvidia
// why: All lanes read the slot that their leader has just written.
#include <cuda_runtime.h>

__global__ void claim(int* cursor, int* out, int n) {
  __shared__ int base[8];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    if (threadIdx.x % 32 == 0) base[threadIdx.x / 32] = atomicAdd(cursor, 32);  // allow: implicit-warp-sync
    out[i] = base[threadIdx.x / 32];  // expect: implicit-warp-sync
  }
}
