// case: cuda-arch-numeric
// why: AMD takes the plain arm, which gives the same rotation.
#include <cuda_runtime.h>

template <int N>
__device__ inline unsigned rotl(unsigned x) {
#if __CUDA_ARCH__ >= 350 // note: cuda-arch-numeric
  return __funnelshift_l(x, x, N);
#else
  return (x << N) | (x >> (32 - N));
#endif
}

__global__ void mix(unsigned *h) { h[threadIdx.x] = rotl<13>(h[threadIdx.x]) * 5u; }
