#pragma once
#ifdef GGML_USE_HIP
#include <hip/hip_runtime.h>
#define __CUDA_ARCH__ 1300
#endif
