// case: inline-ptx
// why: The lambda's PTX reaches AMD.
#include <cuda_runtime.h>

__global__ void read_flags(const unsigned *flags, unsigned *out) {
  auto acquire = [](const unsigned *p) {
    unsigned v;
    asm volatile("ld.acquire.sys.global.u32 %0, [%1];" : "=r"(v) : "l"(p)); // expect: inline-ptx
    return v;
  };
  out[threadIdx.x] = acquire(flags + threadIdx.x); // allow: inline-ptx
}
