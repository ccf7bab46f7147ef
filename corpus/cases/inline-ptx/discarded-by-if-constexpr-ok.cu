// case: inline-ptx
// why: The PTX is in an arm that AMD discards.
#include <cuda_runtime.h>

#ifdef USE_ROCM
constexpr bool kNvidia = false;
#else
constexpr bool kNvidia = true;
#endif

__global__ void reverse_bits(unsigned* x) {
  unsigned v = x[threadIdx.x];
  if constexpr (kNvidia) {
    asm("brev.b32 %0, %0;" : "+r"(v));
  } else {
    v = __brev(v);
  }
  x[threadIdx.x] = v;
}
