// case: unit-count-hardcoded
// why: The grid-wide sync needs all 132 blocks resident, which a partition with 38 units cannot do.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

constexpr int kNumSMs = 132;  // expect: unit-count-hardcoded

__global__ void __launch_bounds__(1024) two_steps(float* x, float* y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] = x[i] * 2.0f;
  cg::this_grid().sync();  // allow: unit-count-hardcoded
  x[i] = y[(i + 1024) % (gridDim.x * 1024)];
}

void launch(float* x, float* y) {
  void* args[] = {&x, &y};
  cudaLaunchCooperativeKernel((void*)two_steps, dim3(kNumSMs), dim3(1024), args);  // allow: unit-count-hardcoded
}
