// case: lane-mask-32bit
// why: Conversion to bool tests all 64 bits against zero.
#include <hip/hip_runtime.h>

struct Status {
  bool overflow;
};

__device__ void record(Status* s, bool overflow) {
  if (overflow) s->overflow = true;
}

__global__ void check(const float* x, Status* s, int* clean) {
  const auto bad = __ballot(isinf(x[threadIdx.x]));
  record(s, bad);
  const int none = bad ? 0 : 1;
  if (__lane_id() == 0) atomicAdd(clean, none);
}
