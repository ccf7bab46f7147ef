#pragma once

#if defined(__CUDA_ARCH__)
#define MC_ON_DEVICE 1
#elif defined(__HIP_DEVICE_COMPILE__)
#define MC_ON_DEVICE 1
#else
#define MC_ON_DEVICE 0
#endif
