// case: compute-capability
// why: The compared values are a unit count, a warp size and the runtime's version.
#include <cuda_runtime.h>

bool is_large(int device) {
  cudaDeviceProp prop;
  cudaGetDeviceProperties(&prop, device);
  int width = 0, version = 0;
  cudaDeviceGetAttribute(&width, cudaDevAttrWarpSize, device);
  cudaRuntimeGetVersion(&version);
  const int major = version / 1000;
  return prop.multiProcessorCount >= 80 && width == 32 && major >= 9;
}
