// case: nvidia-only-api
// why: HIP declares none of these.
#include <cuda_runtime.h>

__global__ void dot(const int* a, const int* b, int* out) {
  const int sum = __dp4a(a[threadIdx.x], b[threadIdx.x], 0);  // expect: nvidia-only-api
  if (sum < 0) __trap();  // expect: nvidia-only-api
  atomicAdd_block(out, sum);  // expect: nvidia-only-api
}
