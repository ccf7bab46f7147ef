// case: shared-size-exceeded -- --target sm_86
// why: The launch asks for 131072 bytes; sm_86 allows 99 KiB.
#include <cuda_runtime.h>

template <int HeadDim>
struct Traits { static constexpr int kSmemSize = 4 * 128 * HeadDim * 2; }; // allow: shared-size-exceeded

template <typename T>
__global__ void attend(float *o) { // allow: shared-size-exceeded
  extern __shared__ char smem[]; // allow: shared-size-exceeded
  smem[threadIdx.x] = 1;
  __syncthreads();
  o[threadIdx.x] = smem[127 - threadIdx.x];
}

void run(float *o) {
  constexpr int smem_size = Traits<128>::kSmemSize; // allow: shared-size-exceeded
  auto kernel = &attend<Traits<128>>; // allow: shared-size-exceeded
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, smem_size); // allow: shared-size-exceeded
  kernel<<<1, 128, smem_size>>>(o); // expect: shared-size-exceeded
}
