// case: inline-ptx
// why: The template is empty, but AMD has no "f" constraint.
#include <cuda_runtime.h>

__global__ void keep_in_register(float* x) {
  float v = x[threadIdx.x];
  asm volatile("" : "+f"(v)::"memory");  // expect: inline-ptx
  x[threadIdx.x] = v * v;
}
