#pragma once
#include <hip/hip_runtime.h>

__device__ inline bool wave_any(bool pred) { return __any(pred); }
__device__ inline float wave_first(float v) { return __shfl(v, 0); }
