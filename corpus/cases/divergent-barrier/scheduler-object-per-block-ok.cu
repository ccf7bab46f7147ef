// case: divergent-barrier
// why: The scheduler's tile depends on the block alone, though the object also holds a thread index.
#include <cuda_runtime.h>

class TileScheduler {
  int tile_, count_, thread_;

 public:
  __device__ explicit TileScheduler(int count) : tile_(blockIdx.x), count_(count), thread_(threadIdx.x) {}
  __device__ bool valid() const { return tile_ < count_; }
  __device__ void advance() { tile_ += gridDim.x; }
  __device__ int element() const { return tile_ * 128 + thread_; }
};

__global__ void reverse_tiles(float* x, int tiles) {
  __shared__ float s[128];
  for (TileScheduler work(tiles); work.valid(); work.advance()) {
    s[threadIdx.x] = x[work.element()];
    __syncthreads();
    x[work.element()] = s[127 - threadIdx.x];
    __syncthreads();
  }
}
