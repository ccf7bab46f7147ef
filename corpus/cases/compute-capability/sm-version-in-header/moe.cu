// case: compute-capability
// why: The header's function gives 90 on gfx90a, which picks the Hopper kernel.
#include <cuda_runtime.h>
#include "device_utils.h"

void moe_sm90(float *x);
void moe_generic(float *x);

void moe(float *x) {
  if (common::getSMVersion() >= 90) // expect: compute-capability
    moe_sm90(x);
  else
    moe_generic(x);
}
