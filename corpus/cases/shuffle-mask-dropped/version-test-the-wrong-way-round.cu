// case: shuffle-mask-dropped
// why: A current toolkit takes the arm with the maskless shuffle.
#include <cuda_runtime.h>

__device__ float next_lane(float v) {
#if CUDART_VERSION < 9000  // allow: shuffle-mask-dropped
  return __shfl_down_sync(0xffffffffu, v, 1);
#else
  return __shfl_down(v, 1);  // expect: shuffle-mask-dropped
#endif
}

__global__ void slopes(float* x) { x[threadIdx.x] = next_lane(x[threadIdx.x]) - x[threadIdx.x]; }  // allow: shuffle-mask-dropped
