// case: lane-mask-32bit
// why: The member initialiser cuts the ballot to the 32 bits of the field.
#include <hip/hip_runtime.h>

class Survivors {
 public:
  __device__ explicit Survivors(bool alive)  // allow: lane-mask-32bit
      : bits_(__ballot(alive)) {}  // expect: lane-mask-32bit
  __device__ int size() const { return __popcll(bits_); }  // allow: lane-mask-32bit

 private:
  unsigned int bits_;  // allow: lane-mask-32bit
};

__global__ void census(const float* energy, int* total) {
  const Survivors s(energy[blockIdx.x * blockDim.x + threadIdx.x] > 0.0f);  // allow: lane-mask-32bit
  if (__lane_id() == 0) atomicAdd(total, s.size());
}
