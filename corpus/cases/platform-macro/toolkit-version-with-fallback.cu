// case: platform-macro
// why: AMD takes the older call, which works.
#include <cuda.h>
#include <cuda_runtime.h>

void release(void* p, cudaStream_t stream) {
#if defined(CUDA_VERSION) && CUDA_VERSION >= 11020  // note: platform-macro
  cudaFreeAsync(p, stream);
#else
  cudaFree(p);
#endif
}
