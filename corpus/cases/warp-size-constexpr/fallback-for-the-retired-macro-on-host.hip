// case: warp-size-constexpr -- --target gfx942,gfx1100
// why: The macro is gone, so the host plans for 64 lanes on every GPU.
#include <hip/hip_runtime.h>

#ifdef __AMDGCN_WAVEFRONT_SIZE  // allow: warp-size-constexpr
#define WAVE __AMDGCN_WAVEFRONT_SIZE
#else
#define WAVE 64  // allow: warp-size-constexpr
#endif

int blocks_for(int rows) { return (rows * WAVE + 255) / 256; }  // expect: warp-size-constexpr
