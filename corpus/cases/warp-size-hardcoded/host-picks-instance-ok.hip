// case: warp-size-hardcoded
// why: The host asks the device, so each instance runs only on its own width.
#include <hip/hip_runtime.h>

template <int Wave>
__global__ void total(const float* x, float* out) {
  float v = x[blockIdx.x * blockDim.x + threadIdx.x];
  for (int d = Wave / 2; d > 0; d /= 2) v += __shfl_down(v, d);
  if (threadIdx.x % Wave == 0) atomicAdd(out, v);
}

void launch(const float* x, float* out, int blocks) {
  hipDeviceProp_t prop;
  (void)hipGetDeviceProperties(&prop, 0);
  if (prop.warpSize == 64) {
    hipLaunchKernelGGL(total<64>, dim3(blocks), dim3(256), 0, 0, x, out);
  } else {
    hipLaunchKernelGGL(total<32>, dim3(blocks), dim3(256), 0, 0, x, out);
  }
}
