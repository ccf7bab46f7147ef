// case: platform-macro
// why: The function never runs on a device, so both platforms take the same arm.
#include <cuda_runtime.h>

#include <cstdlib>

void* staging(size_t bytes) {
  void* memory = nullptr;
#if defined(__CUDA_ARCH__)
  memory = calloc(bytes, 1);
#else
  memory = malloc(bytes);
#endif
  return memory;
}
