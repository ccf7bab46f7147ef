// case: inline-ptx
// why: On AMD the macro drops its argument, PTX and all.
#include <cuda_runtime.h>

#if defined(__HIP_PLATFORM_AMD__)
#define NVIDIA_ONLY(...)
#else
#define NVIDIA_ONLY(...) __VA_ARGS__
#endif

__global__ void stream_copy(float *out, const float *in) {
  NVIDIA_ONLY(asm volatile("prefetch.global.L2 [%0];" ::"l"(in + threadIdx.x + 256));)
  out[threadIdx.x] = in[threadIdx.x];
}
