// case: implicit-warp-sync
// why: The sync is made only when the flag is set.
#include <cuda_runtime.h>

__global__ void shift_left(float* x, bool careful) {
  __shared__ float stage[33];
  const int lane = threadIdx.x;
  stage[lane] = x[lane];  // allow: implicit-warp-sync
  if (careful) __syncwarp();
  if (lane < 31) x[lane] = stage[lane + 1];  // expect: implicit-warp-sync
}

void launch(float* x, bool careful) { shift_left<<<1, 32>>>(x, careful); }
