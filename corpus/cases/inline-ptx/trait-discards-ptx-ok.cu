// case: inline-ptx
// why: The trait is false on AMD, so the arm with PTX is never taken there.
#include <cuda_runtime.h>

struct Platform {
#ifdef USE_ROCM
  static constexpr bool kHasPtx = false;
#else
  static constexpr bool kHasPtx = true;
#endif
};

template <typename T>
__device__ unsigned reverse_bits(T v) {
  unsigned r;
  if constexpr (Platform::kHasPtx) {
    asm("brev.b32 %0, %1;" : "=r"(r) : "r"(v));
  } else {
    r = __brev(v);
  }
  return r;
}

__global__ void reverse(unsigned *x) { x[threadIdx.x] = reverse_bits(x[threadIdx.x]); }
