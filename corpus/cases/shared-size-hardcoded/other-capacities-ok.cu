// case: shared-size-hardcoded
// why: These are the sizes of constant memory, a register file, a stack and a global workspace.
#include <cuda_runtime.h>

constexpr size_t kConstantBytes = 64 * 1024;
constexpr int kRegistersPerBlock = 65536;

__global__ void fill(char* workspace) {
  __shared__ char tile[256];
  tile[threadIdx.x] = 1;
  workspace[threadIdx.x] = tile[threadIdx.x];
}

bool launch(size_t table_bytes, int registers, int threads) {
  if (table_bytes > kConstantBytes || registers * threads > kRegistersPerBlock) return false;
  char* workspace;
  cudaDeviceSetLimit(cudaLimitStackSize, 48 * 1024);
  cudaMalloc(&workspace, 96 * 1024);
  fill<<<1, threads>>>(workspace);
  return true;
}
