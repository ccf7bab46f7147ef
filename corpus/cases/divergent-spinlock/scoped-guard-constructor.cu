// case: divergent-spinlock
// why: Every thread builds the guard, so lanes of one wave compete for a bucket's lock.
#include <cuda_runtime.h>

class BucketGuard {
  int* word_;

 public:
  __device__ explicit BucketGuard(int* word) : word_(word) {
    while (atomicExch(word_, 1) == 1) {}  // expect: divergent-spinlock
    __threadfence();
  }
  __device__ ~BucketGuard() {
    __threadfence();
    atomicExch(word_, 0);
  }
};

__global__ void insert(const int* keys, int* locks, volatile int* sizes) {
  const int bucket = keys[blockIdx.x * blockDim.x + threadIdx.x] % 8;
  BucketGuard guard(&locks[bucket]);  // allow: divergent-spinlock
  sizes[bucket] = sizes[bucket] + 1;
}
