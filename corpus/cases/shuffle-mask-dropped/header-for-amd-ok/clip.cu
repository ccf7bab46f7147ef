// case: shuffle-mask-dropped
// why: The header with the maskless calls is included only for AMD.
#ifdef USE_ROCM
#include "wave_amd.h"
#else
#include "wave_nvidia.h"
#endif

__global__ void clip(float* x) {
  const float first = wave_first(x[threadIdx.x]);
  if (wave_any(x[threadIdx.x] > first)) x[threadIdx.x] = fminf(x[threadIdx.x], first);
}
