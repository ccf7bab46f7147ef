// case: compute-capability
// why: AMD goes by the architecture's name; only NVIDIA reads the generation.
#include <cuda_runtime.h>
#include <cstring>

struct Caps {
  cudaDeviceProp prop;
  bool has_fp8() const {
#ifdef USE_ROCM
    return std::strncmp(prop.gcnArchName, "gfx942", 6) == 0;
#else
    return prop.major >= 9 || (prop.major == 8 && prop.minor == 9);
#endif
  }
};
