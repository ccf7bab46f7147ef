// case: divergent-barrier,warp-size-constexpr
// why: The stand-ins are for host compilers. For a GPU `task` is shared, and `drain` is device code.
#ifndef __shared__
#define __shared__
#endif
#ifndef __device__
#define __device__
#endif
__device__ int waves() { return blockDim.x / warpSize; }
__global__ void drain(int* next, float* out) {
  __shared__ int task;
  if (threadIdx.x == 0) task = atomicSub(next, 1);
  __syncthreads();
  if (task >= 0) {
    out[task * blockDim.x + threadIdx.x] = waves();
    __syncthreads();
  }
}
