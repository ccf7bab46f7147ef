// case: nvidia-only-api
// why: AMD's port of the library has no barrier.
#include <cuda/barrier>  // expect: nvidia-only-api

__global__ void meet(int* x) {
  __shared__ cuda::barrier<cuda::thread_scope_block> gate;  // allow: nvidia-only-api
  if (threadIdx.x == 0) init(&gate, blockDim.x);  // allow: nvidia-only-api
  __syncthreads();
  x[threadIdx.x] += 1;
  gate.arrive_and_wait();  // allow: nvidia-only-api
}
