#pragma once
#include <cuda_runtime.h>

namespace common {
inline int getSMVersion() { // allow: compute-capability
  int device = 0, sm_major = 0, sm_minor = 0;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&sm_major, cudaDevAttrComputeCapabilityMajor, device); // allow: compute-capability
  cudaDeviceGetAttribute(&sm_minor, cudaDevAttrComputeCapabilityMinor, device); // allow: compute-capability
  return sm_major * 10 + sm_minor; // allow: compute-capability
}
}
