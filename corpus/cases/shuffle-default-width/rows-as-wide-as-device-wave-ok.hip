// case: shuffle-default-width
// why: The block is as wide as the device's wave, so lane 0 is the first thread of each row.
#include <hip/hip_runtime.h>

__global__ void subtract_first(float* a) {
  float& v = a[threadIdx.y * warpSize + threadIdx.x];
  v -= __shfl(v, 0);
}

void run(float* a, const hipDeviceProp_t& prop) { subtract_first<<<1, dim3(prop.warpSize, 4)>>>(a); }
