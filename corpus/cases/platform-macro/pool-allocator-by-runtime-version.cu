// case: platform-macro
// why: AMD falls to the plain allocation, which works.
#include <cuda_runtime.h>

struct Scratch {
  void *ptr = nullptr;
  void reserve(size_t bytes, cudaStream_t stream) {
#if CUDART_VERSION >= 11020 // note: platform-macro
    cudaMallocAsync(&ptr, bytes, stream);
#else
    cudaMalloc(&ptr, bytes);
#endif
  }
};

__global__ void clear(float *x) { x[threadIdx.x] = 0.f; }
