// case: lane-mask-32bit
// why: The method returns all 64 bits, but its caller counts and reverses only 32.
#include <hip/hip_runtime.h>

class Voter {
 public:
  __device__ explicit Voter(float limit) : limit_(limit) {}
  __device__ unsigned long long above(float v) const { return __ballot(v > limit_); }

 private:
  float limit_;
};

__global__ void count_above(const float* x, float limit, int* counts, unsigned long long* reversed) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const Voter voter(limit);
  counts[i] = __popc(voter.above(x[i]));  // expect: lane-mask-32bit
  reversed[i] = __brev(voter.above(-x[i]));  // expect: lane-mask-32bit
}
