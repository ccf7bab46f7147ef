#pragma once

#ifndef USE_ROCM
#define GPU_SHFL_XOR(v, m) __shfl_xor_sync(uint32_t(-1), v, m)
#else
#define GPU_SHFL_XOR(v, m) __shfl_xor(v, m)
#endif
#include <stdint.h>
