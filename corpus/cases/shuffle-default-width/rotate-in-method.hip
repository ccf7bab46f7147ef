// case: shuffle-default-width
// why: The neighbour is numbered within the group, but the shuffle numbers lanes within the wave.
#include <hip/hip_runtime.h>

struct Ring {
  int lane;
  __device__ Ring() : lane(threadIdx.x % 32) {}
  __device__ float next(float v) const {
    return __shfl(v, (lane + 1) % 32);  // expect: shuffle-default-width
  }
};

__global__ void rotate_rows(float* x) {
  const Ring ring;
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  x[i] = ring.next(x[i]);  // allow: shuffle-default-width
}
