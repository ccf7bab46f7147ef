// case: compute-capability
// why: AMD never takes the arm that reads the generation.
#include <cuda_runtime.h>

#ifdef USE_ROCM
constexpr bool kRocm = true;
#else
constexpr bool kRocm = false;
#endif

bool has_clusters(const cudaDeviceProp& prop) {
  if constexpr (kRocm) {
    return false;
  } else {
    return prop.major >= 9;
  }
}
