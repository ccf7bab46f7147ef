// case: cuda-arch-numeric
// why: The macro is undeclared on AMD, so the function does not build.
#include <cuda_runtime.h>

namespace arch {
__device__ constexpr int major() { return __CUDA_ARCH__ / 100; } // expect: cuda-arch-numeric
}

__global__ void report(int *out) { *out = arch::major(); } // allow: cuda-arch-numeric
