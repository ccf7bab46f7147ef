// case: shared-size-hardcoded
// why: 48 KiB is only the threshold above which CUDA needs the opt-in.
#include <cuda_runtime.h>

template <typename Kernel>
cudaError_t allow_dynamic_smem(Kernel kernel, int smem_size) {
  if (smem_size < (48 << 10)) return cudaSuccess;
  return cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, smem_size);
}

__global__ void stage(float *x) {
  extern __shared__ float s[];
  s[threadIdx.x] = x[threadIdx.x];
}

void run(float *x, int smem_size) {
  if (allow_dynamic_smem(stage, smem_size) == cudaSuccess) stage<<<1, 256, smem_size>>>(x);
}
