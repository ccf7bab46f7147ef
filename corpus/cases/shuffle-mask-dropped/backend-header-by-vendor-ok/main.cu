// case: shuffle-mask-dropped
// why: The header with the maskless calls is included for AMD only, and NVIDIA's keeps its mask.
#include <cuda_runtime.h>

#if defined(USE_ROCM)
#include "wave_amd.h"
#else
#include "wave_nv.h"
#endif

__global__ void any_negative(const float* x, int* flag) {
  if (wave::any(x[threadIdx.x] < 0.0f)) *flag = 1;
}
