// case: inline-ptx
// why: Each vendor gets its own instruction text.
#include <cuda_runtime.h>

#ifdef USE_ROCM
#define IDLE_INSTRUCTION "s_sleep 1"
#else
#define IDLE_INSTRUCTION "nanosleep.u32 32;"
#endif

__global__ void wait_for(volatile int *flag) {
  while (*flag == 0) asm volatile(IDLE_INSTRUCTION);
}
