// case: lane-mask-32bit -- --rocm 6.1
// why: The project's stand-in for the intrinsic has CUDA's return type.
#ifdef USE_ROCM
#include <hip/hip_runtime.h>
static __device__ inline unsigned __ballot_sync(unsigned mask, int pred) {  // allow: lane-mask-32bit
  return __ballot(pred);  // expect: lane-mask-32bit
}
#endif

__global__ void count_diagonal(const int* row, const int* col, int* total) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const auto hits = __ballot_sync(0xffffffff, row[i] == col[i]);  // allow: lane-mask-32bit
  if (threadIdx.x % warpSize == 0) atomicAdd(total, __popcll(hits));
}
