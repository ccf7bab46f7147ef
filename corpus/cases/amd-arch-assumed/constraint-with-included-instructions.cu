// case: amd-arch-assumed -- --target gfx942,nvidia
// why: nvcc has no `v` constraint, whatever the included instructions are.
#include <hip/hip_runtime.h>

__global__ void sum_steps(int* out) {
  int sum = 0;
  asm volatile(  // expect: amd-arch-assumed
#include "generated/sum_steps.inc"
      : "+v"(sum));
  out[threadIdx.x] = sum;
}
