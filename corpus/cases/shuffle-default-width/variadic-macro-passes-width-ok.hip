// case: shuffle-default-width
// why: The width reaches the shuffle through the macro's variable arguments.
#include <hip/hip_runtime.h>

#define SHUFFLE(...) __shfl(__VA_ARGS__)

__global__ void divide_by_pivot(float* rows) {
  const int row = threadIdx.x / 32;
  const int lane = threadIdx.x % 32;
  float& v = rows[row * 32 + lane];
  v /= SHUFFLE(v, 0, 32);
}
