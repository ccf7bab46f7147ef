// case: shared-size-hardcoded
// why: These 64 Ki values are the register file and the constant bank.
#include <cuda_runtime.h>

constexpr int kRegistersPerBlock = 64 * 1024;
constexpr size_t kConstantBankBytes = 65536;

__global__ void filter(float *x) {
  extern __shared__ float halo[];
  halo[threadIdx.x] = x[threadIdx.x];
}

bool run(float *x, int regs_per_thread, size_t coefficient_bytes) {
  if (regs_per_thread * 256 > kRegistersPerBlock || coefficient_bytes > kConstantBankBytes) return false;
  filter<<<1, 256, 256 * sizeof(float)>>>(x);
  return true;
}
