// case: warp-size-hardcoded
// why: The wave number is counted in 32s and the lane by the hardware, so odd rows start at column 32.
#include <hip/hip_runtime.h>

struct Position {
  int warp, lane;
  __device__ Position()
      : warp(threadIdx.x >> 5),  // expect: warp-size-hardcoded
        lane(__lane_id()) {}  // allow: warp-size-hardcoded
};

__global__ void clear_rows(float* x, int cols) {
  const Position at;  // allow: warp-size-hardcoded
  for (int c = at.lane; c < cols; c += warpSize) x[at.warp * cols + c] = 0.0f;  // allow: warp-size-hardcoded
}
