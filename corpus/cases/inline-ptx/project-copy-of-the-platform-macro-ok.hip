// case: inline-ptx
// why: The project names the AMD platform with a prefix of its own.
#include <hip/hip_runtime.h>

__global__ void stop() {
#if SOLVER_HIP_PLATFORM_HCC
  __builtin_trap();
#else
  asm("trap;");
#endif
}
