// case: unit-count-hardcoded
// why: The grid follows the device's unit count and the kernel's occupancy.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void __launch_bounds__(1024) two_steps(float* x, float* y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] = x[i] * 2.0f;
  cg::this_grid().sync();
  x[i] = y[(i + 1024) % (gridDim.x * 1024)];
}

void launch(float* x, float* y, int device) {
  int num_sms = 0, per_sm = 0;
  cudaDeviceGetAttribute(&num_sms, cudaDevAttrMultiProcessorCount, device);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_sm, two_steps, 1024, 0);
  void* args[] = {&x, &y};
  cudaLaunchCooperativeKernel((void*)two_steps, dim3(num_sms * per_sm), dim3(1024), args);
}
