// case: compute-capability
// why: By the comparison the variable holds the wave width, not the generation.
#include <hip/hip_runtime.h>
#include <cstdio>

bool has_wide_waves(int dev) {
  int value = 0;
  (void)hipDeviceGetAttribute(&value, hipDeviceAttributeComputeCapabilityMajor, dev);
  std::printf("major %d\n", value);
  (void)hipDeviceGetAttribute(&value, hipDeviceAttributeWarpSize, dev);
  return value == 64;
}
