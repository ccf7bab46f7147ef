// case: inline-ptx
// why: The instructions come from generated files and are AMD's, so neither statement is an empty fence.
#include <hip/hip_runtime.h>

#ifdef USE_GENERATED_STEPS
#include "generated/steps.h"

__global__ void from_a_macro(int* out, int count) {
  int sum = 0;
  asm volatile(SUM_STEPS : "+r"(count), "+v"(sum));
  out[threadIdx.x] = sum + count;
}

__global__ void from_a_file(int* out, int count) {
  int sum = 0;
  asm volatile(
#include "generated/sum_steps.inc"
      : "+r"(count), "+v"(sum));
  out[threadIdx.x] = sum + count;
}
#endif
