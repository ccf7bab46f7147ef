#pragma once

__device__ inline void add_to(double *p, double v) {
#if __CUDA_ARCH__ >= 600
  atomicAdd(p, v);
#else
  __trap();
#endif
}
