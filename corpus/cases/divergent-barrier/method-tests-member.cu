// case: divergent-barrier
// why: The constructor keeps the thread index in a member, and the method branches on it.
#include <cuda_runtime.h>

template <int Rows>
class Loader {
 public:
  __device__ explicit Loader(int thread) : row_(thread / 16) {}
  __device__ void load(float* tile, const float* x) const {
    if (row_ < Rows) {  // allow: divergent-barrier
      tile[threadIdx.x] = x[threadIdx.x];
      __syncthreads();  // expect: divergent-barrier
    }
  }

 private:
  int row_;
};

__global__ void reverse_head(float* x) {
  __shared__ float tile[64];
  Loader<4> loader(threadIdx.x);
  loader.load(tile, x);  // allow: divergent-barrier
  __syncthreads();
  x[threadIdx.x] = tile[63 - threadIdx.x % 64];
}
