// case: platform-macro
// why: The gate has a HIP counterpart that holds on AMD.
#include <cuda_runtime.h>
#include <stdexcept>

#if (defined(USE_ROCM) && HIP_VERSION >= 50300000) || defined(__HIP_PLATFORM_AMD__) || CUDART_VERSION >= 11020
#define HAVE_STREAM_POOLS
#endif

void *reserve(size_t bytes, cudaStream_t stream) {
#ifdef HAVE_STREAM_POOLS
  void *p;
  cudaMallocAsync(&p, bytes, stream);
  return p;
#else
  throw std::runtime_error("no stream-ordered allocator");
#endif
}
