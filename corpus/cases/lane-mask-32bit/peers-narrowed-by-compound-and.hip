// case: lane-mask-32bit
// why: The peer set is kept in 32 bits, so lanes 32 to 63 drop out when the ballots are folded in.
#include <hip/hip_runtime.h>

template <int BITS>
__device__ int same_label_count(unsigned label) {
  unsigned peers = ~0u;  // allow: lane-mask-32bit
  for (int b = 0; b < BITS; ++b) {
    const bool set = (label >> b) & 1u;
    const unsigned long long ones = __ballot(set);  // allow: lane-mask-32bit
    peers &= set ? ones : ~ones;  // expect: lane-mask-32bit
  }
  return __popcll(peers);  // allow: lane-mask-32bit
}

__global__ void multiplicity(const unsigned* labels, int* out) {
  out[threadIdx.x] = same_label_count<4>(labels[threadIdx.x]);  // allow: lane-mask-32bit
}
