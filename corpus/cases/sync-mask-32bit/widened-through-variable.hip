// case: sync-mask-32bit
// why: The variable has 64 bits, but the value that it is given has only the lower 32 set.
#include <hip/hip_runtime.h>
#include <cstdint>

static constexpr uint64_t kFullMask = 0xffffffff;  // allow: sync-mask-32bit

__global__ void any_overflow(const float* x, int* flag) {
  if (__any_sync(kFullMask, isinf(x[blockIdx.x * blockDim.x + threadIdx.x]))) *flag = 1;  // expect: sync-mask-32bit
}

void launch(const float* x, int* flag) { any_overflow<<<64, 128>>>(x, flag); }
