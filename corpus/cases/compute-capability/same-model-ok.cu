// case: compute-capability
// why: Two devices are compared with each other, and with no generation.
#include <cuda_runtime.h>

bool same_model(const cudaDeviceProp& a, const cudaDeviceProp& b) {
  return a.major == b.major && a.minor == b.minor;
}
