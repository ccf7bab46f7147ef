// case: implicit-warp-sync
// why: The pointer from the proxy is shared memory, and lanes read a neighbour's slot with no sync.
#include <cuda_runtime.h>
#include "shared_memory.cuh"

template <typename T>
__global__ void pair_differences(T* x) {
  T* s = SharedMemory<T>().get();  // allow: implicit-warp-sync
  s[threadIdx.x] = x[threadIdx.x];  // allow: implicit-warp-sync
  x[threadIdx.x] -= s[threadIdx.x ^ 1];  // expect: implicit-warp-sync
}

void run(float* x) { pair_differences<<<1, 32, 32 * sizeof(float)>>>(x); }  // allow: implicit-warp-sync
