// case: sync-mask-32bit
// why: -1 is sign-extended, so all 64 bits are set.
#include <hip/hip_runtime.h>
#include <cstdint>

static constexpr uint64_t kFullMask = static_cast<uint64_t>(-1);

__global__ void any_overflow(const float* x, int* flag) {
  if (__any_sync(kFullMask, isinf(x[blockIdx.x * blockDim.x + threadIdx.x]))) *flag = 1;
}

void launch(const float* x, int* flag) { any_overflow<<<64, 128>>>(x, flag); }
