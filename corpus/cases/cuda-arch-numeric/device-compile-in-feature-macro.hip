// case: cuda-arch-numeric
// why: The macro is 1 on the device, never 530, so the kernel only asserts.
#include <hip/hip_runtime.h>
#include <cassert>

#if defined(__HIP_DEVICE_COMPILE__) && (__HIP_DEVICE_COMPILE__ >= 530) // expect: cuda-arch-numeric
#define HAS_FAST_MATH 1 // allow: cuda-arch-numeric
#else
#define HAS_FAST_MATH 0 // allow: cuda-arch-numeric
#endif

__global__ void soften(float *x) {
#if HAS_FAST_MATH // allow: cuda-arch-numeric
  x[threadIdx.x] = __expf(x[threadIdx.x]);
#else
  assert(0);
#endif
}
