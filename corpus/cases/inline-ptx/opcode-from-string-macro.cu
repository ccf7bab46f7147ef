// case: inline-ptx
// why: The string macro completes a PTX load that AMD reaches.
#include <cuda_runtime.h>

#define LD_NC "ld.global.nc.L1::no_allocate" // allow: inline-ptx

__device__ inline int load_once(const int *p) {
  int v;
  asm volatile(LD_NC ".s32 %0, [%1];" : "=r"(v) : "l"(p)); // expect: inline-ptx
  return v;
}

__global__ void copy(int *out, const int *in) { out[threadIdx.x] = load_once(in + threadIdx.x); } // allow: inline-ptx
