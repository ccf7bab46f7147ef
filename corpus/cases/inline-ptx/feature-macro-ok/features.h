#pragma once
#include <cuda_runtime.h>

#if !defined(GGML_USE_HIP) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 750
#define FAST_TANH_AVAILABLE
#endif
