// case: platform-macro
// why: CUDART_VERSION is 0 on AMD, so the function only throws.
#include <cuda_runtime.h>
#include <stdexcept>

void* allocate(size_t bytes, cudaStream_t stream) {
#if CUDART_VERSION >= 11020  // expect: platform-macro
  void* p = nullptr;
  cudaMallocAsync(&p, bytes, stream);
  return p;
#else
  throw std::runtime_error("stream-ordered allocation needs CUDA 11.2");
#endif
}
