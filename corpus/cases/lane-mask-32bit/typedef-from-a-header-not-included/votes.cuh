// case: lane-mask-32bit
// why: Nobody includes this header, and the project defines `index_t` in one way only.
#include <cuda_runtime.h>

__device__ inline index_t vote(int predicate) { return __ballot(predicate); }  // expect: lane-mask-32bit
