// case: sync-mask-32bit
// why: AMD targets take the arm with the 64-bit mask; the other is discarded.
#include <cuda_runtime.h>

#if defined(__HIP_PLATFORM_AMD__)
inline constexpr bool kAmd = true;
#else
inline constexpr bool kAmd = false;
#endif

template <typename T>
__device__ T swap_pairs(T v) {
  if constexpr (kAmd) {
    return __shfl_xor_sync(~0ull, v, 1);
  } else {
    return __shfl_xor_sync(0xffffffffu, v, 1);
  }
}

__global__ void swap_all(float* x) { x[threadIdx.x] = swap_pairs(x[threadIdx.x]); }
