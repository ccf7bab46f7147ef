// case: warp-size-constexpr
// why: A static constexpr member and a member array cannot be sized by warpSize.
#include <hip/hip_runtime.h>

struct ScanStorage {
  static constexpr int kWaves = 512 / warpSize;  // expect: warp-size-constexpr
  float carry[warpSize];  // expect: warp-size-constexpr
};

__global__ void clear(ScanStorage* storage) { storage->carry[threadIdx.x] = 0.0f; }
