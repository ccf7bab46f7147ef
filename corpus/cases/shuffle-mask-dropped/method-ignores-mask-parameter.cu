// case: shuffle-mask-dropped
// why: The method takes the members' mask and votes with whichever lanes happen to be active.
#include <cuda_runtime.h>

struct Warp {
  __device__ static bool any(unsigned member_mask, bool p) {  // allow: shuffle-mask-dropped
    return __any_sync(__activemask(), p);  // expect: shuffle-mask-dropped
  }
};

__global__ void flag_errors(const int* code, int* bad) {
  if (threadIdx.x % 32 < 16) {
    if (Warp::any(0x0000ffffu, code[threadIdx.x] != 0)) *bad = 1;  // allow: shuffle-mask-dropped
  }
}
