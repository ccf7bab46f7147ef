// case: inline-ptx
// why: RISC-V's dotted mnemonics and Arm's barrier are host assembly, and the last asm is a symbol's name.
#include <cuda_runtime.h>

inline void host_fence() {
#if defined(__riscv)
  asm volatile("fence.i" ::: "memory");
#elif defined(__aarch64__)
  asm volatile("dmb ish" ::: "memory");
#endif
}

extern "C" int host_entry(int) asm("host_entry_v2");

__global__ void zero(float* x) { x[threadIdx.x] = 0.0f; }
