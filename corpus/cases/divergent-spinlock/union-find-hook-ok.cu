// case: divergent-spinlock
// why: A failed exchange moves on to the value it read; no lane waits for another.
#include <cuda_runtime.h>

__global__ void hook(const int2* edges, int* parent) {
  const int2 e = edges[blockIdx.x * blockDim.x + threadIdx.x];
  int a = e.x, b = e.y;
  while (a != b) {
    const int high = max(a, b), low = min(a, b);
    const int seen = atomicCAS(&parent[high], high, low);
    if (seen == high) break;
    a = seen;
    b = low;
  }
}
