// case: divergent-spinlock
// why: Only thread 0 of each block polls, by a thread index that the object keeps.
#include <cuda_runtime.h>

struct Semaphore {
  int* state;
  int thread;
  __device__ Semaphore(int* s, int t) : state(s), thread(t) {}
  __device__ void wait(int turn) {
    if (thread == 0) {
      while (atomicAdd(state, 0) != turn) {}
    }
    __syncthreads();
  }
  __device__ void pass(int turn) {
    __threadfence();
    __syncthreads();
    if (thread == 0) atomicExch(state, turn);
  }
};

__global__ void add_slices(const float* slices, volatile float* out, int* state) {
  Semaphore s(state, threadIdx.x);
  s.wait(blockIdx.x);
  out[threadIdx.x] = out[threadIdx.x] + slices[blockIdx.x * blockDim.x + threadIdx.x];
  s.pass(blockIdx.x + 1);
}
