// case: cuda-arch-numeric
// why: Comparing the macro with 0 or 1 is a right test for the device pass.
#include <hip/hip_runtime.h>

__host__ __device__ inline int bits(unsigned v) {
#if defined(__HIP_DEVICE_COMPILE__) && __HIP_DEVICE_COMPILE__ == 1
  return __popc(v);
#else
  return __builtin_popcount(v);
#endif
}

__host__ __device__ inline float decay(float v) {
#if __HIP_DEVICE_COMPILE__ > 0
  return __expf(-v);
#else
  return expf(-v);
#endif
}

__global__ void weigh(float *x, const unsigned *m) { x[threadIdx.x] = decay(bits(m[threadIdx.x])); }
