// case: amd-arch-assumed -- --target gfx90a,gfx942
// why: gfx942 spells the cache bits sc0 and sc1.
#include <hip/hip_runtime.h>

__global__ void poll(const int* flag, int* out) {
  int v;
  asm volatile("global_load_dword %0, %1, off glc\n s_waitcnt vmcnt(0)" : "=v"(v) : "v"(flag));  // expect: amd-arch-assumed
  *out = v;
}
