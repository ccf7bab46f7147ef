// case: warp-size-constexpr
// why: The name is a member of the base class, filled in from the device's properties.
#include <hip/hip_runtime.h>

struct DeviceLimits {
  int warpSize = 0;
  void query(int device) {
    hipDeviceProp_t p;
    if (hipGetDeviceProperties(&p, device) == hipSuccess) warpSize = p.warpSize;
  }
};

struct Planner : DeviceLimits {
  int round_up(int n) const { return (n + warpSize - 1) / warpSize * warpSize; }
};
