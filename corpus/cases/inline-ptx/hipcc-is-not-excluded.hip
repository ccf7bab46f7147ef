// case: inline-ptx
// why: __HIPCC__ holds on AMD, so the guard lets the PTX in.
#include <hip/hip_runtime.h>

__device__ inline unsigned long long now() {
#if defined(__CUDACC__) || defined(__HIPCC__) // allow: inline-ptx
  unsigned long long t;
  asm volatile("mov.u64 %0, %globaltimer;" : "=l"(t)); // expect: inline-ptx
  return t;
#else
  return 0;
#endif
}

__global__ void stamp(unsigned long long *out) { out[blockIdx.x] = now(); } // allow: inline-ptx
