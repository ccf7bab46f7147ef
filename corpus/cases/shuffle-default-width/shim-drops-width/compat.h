#pragma once
#ifdef USE_ROCM
#include <hip/hip_runtime.h>
#define __shfl_sync(mask, var, source, width) __shfl(var, source)  // allow: shuffle-default-width
#endif
