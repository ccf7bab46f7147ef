// case: shuffle-mask-dropped
// why: The constructor keeps the mask and the method passes it to the shuffle.
#include <cuda_runtime.h>

template <typename Mask>
class Lanes {
  Mask members_;

 public:
  __device__ explicit Lanes(Mask mask) : members_(mask) {}
  __device__ int first(int v) const { return __shfl_sync(members_, v, 0); }
};

__global__ void rebase(int* x) {
  const auto mask = __activemask();
  const Lanes<decltype(mask)> lanes(mask);
  x[threadIdx.x] -= lanes.first(x[threadIdx.x]);
}
