// case: changed-meaning
// why: The 2 means blocks per SM on CUDA and waves per SIMD on HIP.
#include <cuda_runtime.h>

__global__ void __launch_bounds__(256, 2) scale(float* x, float a) {  // note: changed-meaning
  x[blockIdx.x * blockDim.x + threadIdx.x] *= a;
}
