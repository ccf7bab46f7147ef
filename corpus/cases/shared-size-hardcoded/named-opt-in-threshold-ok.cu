// case: shared-size-hardcoded
// why: The named constant decides only whether to opt in.
#include <cuda_runtime.h>

constexpr size_t kDefaultSharedLimit = 48 << 10;

template <typename Kernel>
void allow_shared(Kernel kernel, size_t smem_bytes) {
  if (smem_bytes <= kDefaultSharedLimit) return;
  cudaFuncSetAttribute((const void*)kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, smem_bytes);
}
