#pragma once

#ifdef USE_ROCM
#define WARP_SIZE warpSize  // allow: warp-size-constexpr
#else
#define WARP_SIZE 32
#endif
#define WARPS_IN(n) (((n) + WARP_SIZE - 1) / WARP_SIZE)  // allow: warp-size-constexpr
