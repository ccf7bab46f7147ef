// case: divergent-barrier
// why: The helper writes the thread's own range through its pointers.
#include <cuda_runtime.h>

__device__ void my_range(const int* offsets, int* begin, int* end) {
  *begin = offsets[threadIdx.x];
  *end = offsets[threadIdx.x + 1];
}

__global__ void walk(const int* offsets, float* x) {
  int begin = 0, end = 0;
  my_range(offsets, &begin, &end);
  for (int j = begin; j < end; ++j) {  // allow: divergent-barrier
    x[j] *= 2.0f;
    __syncthreads();  // expect: divergent-barrier
  }
  __syncthreads();
}
