// case: changed-meaning
// why: The second argument counts blocks per SM on CUDA and waves per SIMD on HIP.
#include <cuda_runtime.h>

#define KERNEL_BOUNDS(T) __launch_bounds__(T::kThreads, T::kMinBlocks) // allow: changed-meaning

struct Small { static constexpr int kThreads = 128, kMinBlocks = 4; }; // allow: changed-meaning

template <typename Traits>
__global__ void KERNEL_BOUNDS(Traits) scale(float *x) { // note: changed-meaning
  x[threadIdx.x] *= 2.f;
}

void run(float *x) { scale<Small><<<1, Small::kThreads>>>(x); }
