// case: platform-macro -- --rocm 5.7 --target gfx90a
// why: The headers of ROCm 5.7 still define the macro.
#include <hip/hip_runtime.h>

#ifdef __HIP_PLATFORM_HCC__
constexpr int kMaxWave = 64;
#else
constexpr int kMaxWave = 32;
#endif

__global__ void lanes(int* out) { out[threadIdx.x] = threadIdx.x % kMaxWave; }
