// case: sync-mask-32bit
// why: The enumerator is 32 bits wide, which HIP rejects as a mask.
#include <cuda_runtime.h>

namespace simt {
enum : unsigned { kAllLanes = 0xffffffffu };  // allow: sync-mask-32bit
}

__global__ void any_nan(const float* x, int* flag) {
  if (__any_sync(simt::kAllLanes, isnan(x[threadIdx.x]))) *flag = 1;  // expect: sync-mask-32bit
}
