#pragma once

__device__ inline bool wave_any(bool pred) { return __any_sync(0xffffffffu, pred); }
__device__ inline float wave_first(float v) { return __shfl_sync(0xffffffffu, v, 0); }
