// case: shuffle-mask-dropped
// why: The project gives the maskless names a full mask on NVIDIA, and every lane reaches them.
#ifdef __HIP_PLATFORM_AMD__
#include <hip/hip_runtime.h>
#else
#define __ballot(pred) __ballot_sync(0xffffffffu, pred)
#define __shfl(v, source) __shfl_sync(0xffffffffu, v, source)
#endif

__global__ void count_like_first(const int* x, int* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = __popcll(__ballot(x[i] == __shfl(x[i], 0)));
}
