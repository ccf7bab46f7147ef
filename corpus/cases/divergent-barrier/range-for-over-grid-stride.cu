// case: divergent-barrier
// why: The range starts at the thread's index, so threads run the body a different number of times.
#include <cuda_runtime.h>

struct Range {
  struct Iterator {
    int i;
    __device__ int operator*() const { return i; }
    __device__ void operator++() { i += blockDim.x; }  // allow: divergent-barrier
    __device__ bool operator!=(const Iterator& end) const { return i < end.i; }  // allow: divergent-barrier
  };
  int first, last;
  __device__ Iterator begin() const { return {first}; }  // allow: divergent-barrier
  __device__ Iterator end() const { return {last}; }
};

__global__ void blend(float* x, int n) {
  __shared__ float s[256];
  for (int i : Range{static_cast<int>(threadIdx.x), n}) {  // allow: divergent-barrier
    s[threadIdx.x] = x[i];
    __syncthreads();  // expect: divergent-barrier
    x[i] += s[0];
  }
  __syncthreads();  // allow: divergent-barrier
  x[threadIdx.x] -= s[1];
}
