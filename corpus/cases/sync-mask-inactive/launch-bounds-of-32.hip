// case: sync-mask-inactive
// why: No launch can have more than 32 threads, so a 64-lane wave is never full.
#include <hip/hip_runtime.h>

__global__ void __launch_bounds__(32) count_hits(const int* x, int* out) {  // allow: sync-mask-inactive
  out[blockIdx.x] = __popcll(__ballot_sync(~0ull, x[blockIdx.x * 32 + threadIdx.x]));  // expect: sync-mask-inactive
}
