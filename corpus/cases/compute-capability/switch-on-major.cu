// case: compute-capability
// why: CDNA reports 9 and is given Hopper's core count.
#include <cuda_runtime.h>

int cores_per_unit(const cudaDeviceProp& prop) {
  switch (prop.major) {  // expect: compute-capability
    case 7: return 64;
    case 8: return prop.minor == 0 ? 64 : 128;  // allow: compute-capability
    case 9: return 128;
    default: return 0;
  }
}
