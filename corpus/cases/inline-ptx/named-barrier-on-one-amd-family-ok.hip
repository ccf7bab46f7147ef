// case: inline-ptx -- --target gfx90a,gfx942,nvidia
// why: Every selected AMD target is gfx9 and takes the builtin.
#include <hip/hip_runtime.h>

__global__ void rendezvous(int *x) {
  x[threadIdx.x] += 1;
#if defined(__GFX9__)
  __builtin_amdgcn_s_barrier();
#elif defined(__CUDA_ARCH__)
  asm volatile("bar.sync 1, 128;" ::: "memory");
#endif
}
