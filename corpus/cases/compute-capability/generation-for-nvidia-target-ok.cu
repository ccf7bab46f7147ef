// case: compute-capability -- --target nvidia
// why: No AMD target is selected.
#include <cuda_runtime.h>

int stages(const cudaDeviceProp &prop) {
  switch (prop.major) {
    case 9: return 4;
    case 8: return 3;
    default: return 2;
  }
}
