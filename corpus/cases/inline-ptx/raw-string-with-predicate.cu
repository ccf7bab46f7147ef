// case: inline-ptx
// why: The PTX is a raw string that opens with a declaration.
#include <cuda_runtime.h>

__global__ void store_if(int* p, int v, int wanted) {
  asm volatile(R"({ .reg .pred p; setp.ne.s32 p, %2, 0; @p st.global.s32 [%0], %1; })" ::"l"(p), "r"(v), "r"(wanted));  // expect: inline-ptx
}
