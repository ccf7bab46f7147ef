// case: shuffle-mask-dropped
// why: The ballot is meant for half a warp; the AMD shim counts the whole wave.
#ifdef USE_ROCM
#include <hip/hip_runtime.h>
#define BALLOT(mask, pred) __ballot(pred)  // allow: shuffle-mask-dropped
#else
#define BALLOT(mask, pred) __ballot_sync(mask, pred)
#endif

__global__ void count_per_half(const int* x, int* out) {
  const int lane = threadIdx.x % warpSize;
  const unsigned long long half = 0xffffull << (lane / 16 * 16);
  out[threadIdx.x] = __popcll(BALLOT(half, x[threadIdx.x] > 0));  // expect: shuffle-mask-dropped
}
