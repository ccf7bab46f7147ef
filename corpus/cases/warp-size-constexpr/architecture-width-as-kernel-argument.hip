// case: warp-size-constexpr
// why: The host instantiates the kernel for 32, which the gfx9 device pass never compiles.
#include <hip/hip_runtime.h>

#if defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)  // allow: warp-size-constexpr
static constexpr int kWave = 64;  // allow: warp-size-constexpr
#else
static constexpr int kWave = 32;  // allow: warp-size-constexpr
#endif

template <int Wave>
__global__ void lane_numbers(int* out) { out[threadIdx.x] = threadIdx.x % Wave; }

void launch(int* out) {
  lane_numbers<kWave><<<1, 256>>>(out);  // expect: warp-size-constexpr
}
