// case: divergent-spinlock
// why: Each attempt starts from the value that the last one read; nobody holds anything.
#include <hip/hip_runtime.h>

__device__ void atomic_max(float* address, float v) {
  int* word = reinterpret_cast<int*>(address);
  int seen = *word;
  while (__int_as_float(seen) < v) {
    const int before = atomicCAS(word, seen, __float_as_int(v));
    if (before == seen) break;
    seen = before;
  }
}

__global__ void largest(const float* x, float* out) { atomic_max(out, x[threadIdx.x]); }
