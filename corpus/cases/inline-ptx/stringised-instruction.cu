// case: inline-ptx
// why: The mnemonic is put together by the preprocessor.
#include <cuda_runtime.h>

#define READ_REGISTER(name, out) asm volatile("mov.u32 %0, %%" #name ";" : "=r"(out))  // expect: inline-ptx

__global__ void which_unit(unsigned* out) {
  unsigned id;
  READ_REGISTER(smid, id);  // allow: inline-ptx
  out[blockIdx.x] = id;
}
