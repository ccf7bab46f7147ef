// case: lane-mask-32bit
// why: The launch instantiates the kernel with a 32-bit mask type.
#include <hip/hip_runtime.h>
#include <cstdint>

template <typename Mask>
__global__ void count_nonzero(const int* x, int* total) {
  const Mask present = __ballot(x[blockIdx.x * blockDim.x + threadIdx.x] != 0);  // expect: lane-mask-32bit
  if (__lane_id() == 0) atomicAdd(total, __popcll(present));
}

void launch(const int* x, int* total, int blocks) {
  hipLaunchKernelGGL(count_nonzero<uint32_t>, dim3(blocks), dim3(256), 0, 0, x, total);  // allow: lane-mask-32bit
}
