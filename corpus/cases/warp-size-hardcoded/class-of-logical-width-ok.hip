// case: warp-size-hardcoded
// why: The class works in logical groups of 32 and passes that width to every shuffle.
#include <hip/hip_runtime.h>

template <int LANES = 32>
struct Team {
  __device__ static int rank() { return threadIdx.x % LANES; }
  __device__ static int index() { return threadIdx.x / LANES; }
  __device__ static float sum(float v) {
    for (int d = LANES / 2; d > 0; d /= 2) v += __shfl_down(v, d, LANES);
    return __shfl(v, 0, LANES);
  }
};

__global__ void centre(float* x) {
  float& v = x[Team<>::index() * 32 + Team<>::rank()];
  v -= Team<>::sum(v) / 32.0f;
}
