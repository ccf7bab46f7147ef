// case: divergent-spinlock
// why: Whole blocks take each arm, so the store comes from another block.
__global__ void pipeline(volatile int* ready, float* data) {
  if (blockIdx.x == 0) {
    data[threadIdx.x] = 1.0f;
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) *ready = 1;
  } else {
    while (*ready == 0) {}
    data[blockIdx.x * blockDim.x + threadIdx.x] = data[threadIdx.x];
  }
}
