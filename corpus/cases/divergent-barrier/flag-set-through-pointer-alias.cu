// case: divergent-barrier
// why: The flag is set through a pointer under a test of the thread's own datum.
#include <cuda_runtime.h>

__global__ void refine(const float* error, float* x) {
  __shared__ float s[128];
  bool again = false;  // allow: divergent-barrier
  bool* flag = &again;  // allow: divergent-barrier
  s[threadIdx.x] = x[threadIdx.x];
  if (error[threadIdx.x] > 1e-3f) *flag = true;  // allow: divergent-barrier
  if (again) {  // allow: divergent-barrier
    __syncthreads();  // expect: divergent-barrier
    x[threadIdx.x] = s[127 - threadIdx.x];
  }
  __syncthreads();  // allow: divergent-barrier
  x[128 + threadIdx.x] = s[0];
}
