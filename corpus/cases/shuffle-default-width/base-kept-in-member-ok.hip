// case: shuffle-default-width
// why: The source lane includes the group's base, which the constructor works out.
#include <hip/hip_runtime.h>

struct Group {
  int base, rank;
  __device__ Group() : base(__lane_id() & 32), rank(threadIdx.x % 32) {}
  __device__ float from(float v, int k) const { return __shfl(v, base + k); }
};

__global__ void subtract_first(float* rows) {
  const Group g;
  float& v = rows[(threadIdx.x / 32) * 32 + g.rank];
  v -= g.from(v, 0);
}
