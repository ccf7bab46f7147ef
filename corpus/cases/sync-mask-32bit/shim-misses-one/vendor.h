#pragma once
#ifdef GGML_USE_HIP
#include <hip/hip_runtime.h>
#define __shfl_xor_sync(mask, var, lane_mask, width) __shfl_xor(var, lane_mask, width)
#else
#include <cuda_runtime.h>
#endif
