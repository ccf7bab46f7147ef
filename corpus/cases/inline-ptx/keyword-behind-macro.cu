// case: inline-ptx
// why: The macro only renames the keyword; the fence is PTX.
#include <cuda_runtime.h>

#define GPU_ASM __asm__ __volatile__ // allow: inline-ptx

__global__ void publish(int *data, volatile int *ready) {
  data[threadIdx.x] = threadIdx.x;
  GPU_ASM("membar.gl;" ::: "memory"); // expect: inline-ptx
  ready[threadIdx.x] = 1;
}
