// case: divergent-spinlock
// why: The loop draws items until none is left; it waits for nobody.
#include <cuda_runtime.h>

__global__ void drain(int* cursor, float* x, int n) {
  int item;
  while ((item = atomicAdd(cursor, 1)) < n) x[item] = sqrtf(x[item]);
}
