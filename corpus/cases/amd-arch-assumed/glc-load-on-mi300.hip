// case: amd-arch-assumed -- --target gfx90a,gfx942
// why: gfx942 replaced the glc bit with sc0 and sc1.
#include <hip/hip_runtime.h>

struct Mailbox {
  const int *slot;
  __device__ int peek() const {
    int v;
    asm volatile("global_load_dword %0, %1, off glc\n\ts_waitcnt vmcnt(0)" : "=v"(v) : "v"(slot)); // expect: amd-arch-assumed
    return v;
  }
};

__global__ void poll(Mailbox m, int *out) { *out = m.peek(); } // allow: amd-arch-assumed
