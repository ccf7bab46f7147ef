// case: changed-meaning
// why: Only NVIDIA is given the second argument.
#include <cuda_runtime.h>

#ifdef USE_ROCM
#define BOUNDS(threads, blocks) __launch_bounds__(threads)
#else
#define BOUNDS(threads, blocks) __launch_bounds__(threads, blocks)
#endif

__global__ void BOUNDS(256, 2) scale(float* x, float a) { x[blockIdx.x * blockDim.x + threadIdx.x] *= a; }
