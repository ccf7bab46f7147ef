// case: compute-capability
// why: The numbers are only printed and put in a cache key.
#include <cuda_runtime.h>
#include <cstdio>
#include <string>

std::string cache_key(int dev) {
  cudaDeviceProp prop;
  cudaGetDeviceProperties(&prop, dev);
  std::printf("Device %d: %s, capability %d.%d\n", dev, prop.name, prop.major, prop.minor);
  return std::string(prop.name) + "-" + std::to_string(prop.major) + "." + std::to_string(prop.minor);
}
