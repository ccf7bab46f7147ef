// case: divergent-barrier
// why: The helper calls the lambda a different number of times in different threads.
#include <cuda_runtime.h>

template <class F>
__device__ void block_stride(int n, F body) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) body(i);  // allow: divergent-barrier
}

__global__ void smooth(float* x) {
  __shared__ float s[128];
  block_stride(200, [&](int i) {  // allow: divergent-barrier
    s[threadIdx.x] = x[i];
    __syncthreads();  // expect: divergent-barrier
    x[i] = s[threadIdx.x] + s[0];
  });
  __syncthreads();  // allow: divergent-barrier
  x[threadIdx.x] += s[0];
}

void run(float* x) { smooth<<<1, 128>>>(x); }  // allow: divergent-barrier
