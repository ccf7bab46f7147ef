// case: divergent-barrier
// why: The helper's test is sound for the first call; the second passes it a flag of the thread's own.
#include "reduce.cuh"

__global__ void clip(int* x, int n) {
  __shared__ int first[256], second[256];
  const int top = block_max(x[threadIdx.x], first);
  const int next = block_max(x[threadIdx.x] % top, second, threadIdx.x < n);  // expect: divergent-barrier
  __syncthreads();
  x[threadIdx.x] = next;
}
