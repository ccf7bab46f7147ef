// case: divergent-barrier
// why: The jump back is a loop that each thread leaves on a different trip.
#include <hip/hip_runtime.h>

__global__ void halve(int* x) {
  int v = x[threadIdx.x];
again:
  v /= 2;
  __builtin_amdgcn_s_barrier();  // expect: divergent-barrier
  if (v > 1) goto again;  // allow: divergent-barrier
  __syncthreads();
  x[threadIdx.x] = v;
}
