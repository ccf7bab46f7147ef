// case: lane-mask-32bit -- --target gfx942
// why: `Gpu::` names the namespace, whose width is 64, although an enumerator has the same name.
#include <hip/hip_runtime.h>

enum class RunOn { Gpu, Cpu };

namespace Gpu {
constexpr int warp_size = 64;
}

__global__ void lowest(const int* done, int* out) {
  const unsigned long long votes = __ballot(done[threadIdx.x]);
  for (int lane = 0; lane < Gpu::warp_size; ++lane) {
    if (votes & (1u << lane)) *out = lane;  // expect: lane-mask-32bit
  }
}
