// case: amd-arch-assumed -- --target gfx942,gfx1100
// why: The arm works; its `static_assert` only turns an unsupported type away.
#include <hip/hip_runtime.h>

#if defined(__GFX9__)
template <class T> __device__ T twice(T v) {
  if constexpr (sizeof(T) == 4) {
    return v + v;
  } else {
    static_assert(false, "unsupported type");
  }
}
#else
template <class T> __device__ T twice(T v) { return 2 * v; }
#endif

__global__ void scale(float* x) { x[threadIdx.x] = twice(x[threadIdx.x]); }
