// case: lane-mask-32bit
// why: The casts make the calls compile, and throw away lanes 32 to 63.
#include <hip/hip_runtime.h>

__global__ void elect(const int* wants, int* leader, unsigned long long* active) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  leader[i] = __ffs((unsigned int)__ballot(wants[i])) - 1;  // expect: lane-mask-32bit
  if (wants[i] > 1) active[i] = static_cast<unsigned>(__activemask());  // expect: lane-mask-32bit
}
