// case: compute-capability
// why: The fields hold the driver's version, not the device's generation.
#include <cuda_runtime.h>

struct Release { int major, minor; };

static Release driver_release() {
  int v = 0;
  cudaDriverGetVersion(&v);
  return {v / 1000, v % 1000 / 10};
}

bool usable(int dev) {
  cudaDeviceProp prop;
  cudaGetDeviceProperties(&prop, dev);
  const Release driver = driver_release();
  return driver.major >= 9 && prop.totalGlobalMem > 0;
}
