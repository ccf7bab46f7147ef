// case: platform-macro
// why: The AMD switch joins the version test.
#include <cuda_runtime.h>
#include <stdexcept>

void* allocate(size_t bytes, cudaStream_t stream) {
#if defined(USE_ROCM) || CUDART_VERSION >= 11020
  void* p = nullptr;
  cudaMallocAsync(&p, bytes, stream);
  return p;
#else
  throw std::runtime_error("stream-ordered allocation needs CUDA 11.2");
#endif
}
