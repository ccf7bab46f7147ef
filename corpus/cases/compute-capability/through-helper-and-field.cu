// case: compute-capability
// why: The number is computed in one function, kept in a field and compared in another.
#include <cuda_runtime.h>

constexpr int kAmpere = 800;

struct DeviceInfo {
  int cc;
};

DeviceInfo describe(int device) {
  cudaDeviceProp prop;
  cudaGetDeviceProperties(&prop, device);
  DeviceInfo info;
  info.cc = 100 * prop.major + 10 * prop.minor;  // allow: compute-capability
  return info;
}

bool has_async_copy(int device) {
  return describe(device).cc >= kAmpere;  // expect: compute-capability
}
