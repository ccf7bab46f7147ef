// case: unit-count-hardcoded
// why: Every block waits in the method for all 108, which a smaller device or partition cannot hold at once.
#include <cuda_runtime.h>

constexpr int kSmCount = 108; // expect: unit-count-hardcoded

struct GridBarrier {
  unsigned *arrived;
  __device__ void wait() const { // allow: unit-count-hardcoded
    __syncthreads();
    if (threadIdx.x == 0) {
      __threadfence();
      atomicAdd(arrived, 1u); // allow: unit-count-hardcoded
      while (*(volatile unsigned *)arrived != gridDim.x) {} // allow: unit-count-hardcoded
    }
    __syncthreads();
  }
};

__global__ void two_passes(float *x, GridBarrier barrier) { // allow: unit-count-hardcoded
  x[blockIdx.x * blockDim.x + threadIdx.x] += 1.f;
  barrier.wait(); // allow: unit-count-hardcoded
  if (blockIdx.x == 0) x[threadIdx.x] += x[(gridDim.x - 1) * blockDim.x + threadIdx.x];
}

void run(float *x, unsigned *arrived) { two_passes<<<kSmCount, 1024>>>(x, GridBarrier{arrived}); } // allow: unit-count-hardcoded
