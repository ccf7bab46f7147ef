#pragma once

#if defined(__CUDA_ARCH__) // expect: platform-macro
#define MC_ON_DEVICE 1 // allow: platform-macro
#else
#define MC_ON_DEVICE 0 // allow: platform-macro
#endif
