// case: sync-mask-32bit
// why: The mask is kept in an unsigned member, and every intrinsic of the family rejects it.
#include <cuda_runtime.h>

struct Group {
  unsigned members;  // allow: sync-mask-32bit

  __device__ bool all(bool pred) const { return __all_sync(members, pred); }  // expect: sync-mask-32bit
  __device__ int sum(int v) const { return __reduce_add_sync(members, v); }  // expect: sync-mask-32bit
  __device__ void sync() const { __syncwarp(members); }  // expect: sync-mask-32bit
};

__global__ void sum_if_positive(const int* x, int* out) {
  const Group group{0xffffffffu};  // allow: sync-mask-32bit
  const int v = x[threadIdx.x];
  if (group.all(v > 0)) out[threadIdx.x] = group.sum(v);  // allow: sync-mask-32bit
  group.sync();  // allow: sync-mask-32bit
}
