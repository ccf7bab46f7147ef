// case: divergent-barrier
// why: A block reduction holds barriers, and threads past the end skip it.
#include <cub/cub.cuh>

__global__ void row_sums(const float* x, float* sums, int cols) {
  using Reduce = cub::BlockReduce<float, 256>;
  __shared__ typename Reduce::TempStorage storage;
  float s = 0.0f;
  if (threadIdx.x < cols) {  // allow: divergent-barrier
    s = Reduce(storage).Sum(x[blockIdx.x * cols + threadIdx.x]);  // expect: divergent-barrier
  }
  __syncthreads();
  if (threadIdx.x == 0) sums[blockIdx.x] = s;
}
