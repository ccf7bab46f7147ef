// case: shuffle-mask-dropped
// why: Code from before Volta: neither name builds for today's NVIDIA targets.
#include <cuda_runtime.h>

template <typename T>
struct WarpOps {
  static __device__ T previous(T v) { return __shfl_up(v, 1); }  // expect: shuffle-mask-dropped
  static __device__ bool every(bool pred) { return __all(pred); }  // expect: shuffle-mask-dropped
};

__global__ void is_sorted(const int* x, int* sorted) {
  const int v = x[blockIdx.x * blockDim.x + threadIdx.x];
  sorted[blockIdx.x] = WarpOps<int>::every(WarpOps<int>::previous(v) <= v);  // allow: shuffle-mask-dropped
}
