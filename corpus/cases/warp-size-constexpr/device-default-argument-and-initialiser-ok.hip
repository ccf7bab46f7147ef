// case: warp-size-constexpr
// why: A default argument, a member initialiser and an array's initial values are all evaluated at run time on the device.
#include <hip/hip_runtime.h>

struct Cursor {
  int stride;
  __device__ Cursor() : stride(warpSize) {}
};

__device__ float peek(float v, int source, int width = warpSize) { return __shfl(v, source, width); }

__global__ void walk(float* x) {
  const Cursor c;
  const int offsets[2] = {0, warpSize};
  const int lane = static_cast<int>(threadIdx.x % warpSize);
  x[lane + offsets[1]] = peek(x[lane + 2 * c.stride], 0);
}
