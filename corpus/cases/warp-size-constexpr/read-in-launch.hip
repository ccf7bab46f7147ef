// case: warp-size-constexpr
// why: The launch is host code, which has no warpSize.
#include <hip/hip_runtime.h>

__global__ void fill(float* x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 1.0f; }

void launch(float* x, int waves, hipStream_t stream) {
  hipLaunchKernelGGL(fill, dim3(waves), dim3(warpSize), 0, stream, x);  // expect: warp-size-constexpr
}
