// case: shuffle-mask-dropped
// why: HIP on NVIDIA defines __HIPCC__ too, so NVIDIA reaches the maskless ballot.
#include <hip/hip_runtime.h>

__device__ unsigned long long vote(bool p) {
#ifdef __HIPCC__  // allow: shuffle-mask-dropped
  return __ballot(p);  // expect: shuffle-mask-dropped
#else
  return __ballot_sync(0xffffffffu, p);
#endif
}

__global__ void count(const int* x, int* n) { n[threadIdx.x] = __popcll(vote(x[threadIdx.x] > 0)); }  // allow: shuffle-mask-dropped
