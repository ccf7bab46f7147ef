// case: sync-mask-32bit
// why: The functor passes a 32-bit mask to __reduce_add_sync.
#include <cuda_runtime.h>

struct WaveSum {
  static constexpr unsigned kMembers = 0xFFFF'FFFF;  // allow: sync-mask-32bit
  __device__ int operator()(int v) const {
    return __reduce_add_sync(kMembers, v);  // expect: sync-mask-32bit
  }
};

template <class Op>
__global__ void apply(int* x, Op op) { x[threadIdx.x] = op(x[threadIdx.x]); }  // allow: sync-mask-32bit

void run(int* x) { apply<<<1, 128>>>(x, WaveSum{}); }  // allow: sync-mask-32bit
