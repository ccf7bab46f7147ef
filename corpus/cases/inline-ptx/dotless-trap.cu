// case: inline-ptx
// why: trap is PTX though it has no dot and no operands.
#include <cuda_runtime.h>

__global__ void check(const int* index, int size) {
  if (index[threadIdx.x] >= size) asm("trap;");  // expect: inline-ptx
}
