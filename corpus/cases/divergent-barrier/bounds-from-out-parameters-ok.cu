// case: divergent-barrier
// why: The same helper is given a thread's row for a plain loop, and the block's row for the loop with the barrier.
#include <cuda_runtime.h>

__device__ void range_of(const int* offsets, int row, int& begin, int& end) {
  begin = offsets[row];
  end = offsets[row + 1];
}

__global__ void walk(const int* offsets, float* x) {
  int begin, end;
  range_of(offsets, threadIdx.x, begin, end);
  for (int j = begin; j < end; ++j) x[j] += 1.0f;
  range_of(offsets, blockIdx.x, begin, end);
  for (int j = begin; j < end; ++j) {
    x[j * 256 + threadIdx.x] *= 2.0f;
    __syncthreads();
  }
}
