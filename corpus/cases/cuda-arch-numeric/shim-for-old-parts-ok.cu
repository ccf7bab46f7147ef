// case: cuda-arch-numeric
// why: The shim is for old NVIDIA parts alone, and AMD rightly skips it.
#include <cuda_runtime.h>

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
__device__ double atomicAdd(double* address, double v) {
  auto* word = reinterpret_cast<unsigned long long*>(address);
  unsigned long long seen = *word, expected;
  do {
    expected = seen;
    seen = atomicCAS(word, expected, __double_as_longlong(v + __longlong_as_double(expected)));
  } while (seen != expected);
  return __longlong_as_double(seen);
}
#endif

__global__ void accumulate(double* total, const double* x) { atomicAdd(total, x[threadIdx.x]); }
