// case: divergent-barrier
// why: Only the threads that enter the branch run the destructor and its barrier.
#include <cuda_runtime.h>

struct Phase {
  __device__ ~Phase() { __syncthreads(); }  // allow: divergent-barrier
};

__global__ void load_table(const float* table, float* out) {
  __shared__ float s[64];
  if (threadIdx.x < 64) {  // expect: divergent-barrier
    Phase phase;  // allow: divergent-barrier
    s[threadIdx.x] = table[threadIdx.x];
  }  // allow: divergent-barrier
  out[threadIdx.x] = s[threadIdx.x % 64];
}

void run(const float* table, float* out) { load_table<<<1, 256>>>(table, out); }  // allow: divergent-barrier
