#include "kernel.cuh"
#if defined(__HIPCC__) || defined(__NVCC__)
#error This file is for the host compiler
#endif
