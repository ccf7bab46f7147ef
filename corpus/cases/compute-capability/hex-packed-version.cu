// case: compute-capability
// why: gfx90a packs to 0x90 and passes for Hopper.
#include <cuda_runtime.h>

void run_with_clusters();
void run_plain();

void run(int dev) {
  cudaDeviceProp deviceProp;
  cudaGetDeviceProperties(&deviceProp, dev); // allow: compute-capability
  if (((deviceProp.major << 4) + deviceProp.minor) >= 0x90) // expect: compute-capability
    run_with_clusters();
  else
    run_plain();
}
