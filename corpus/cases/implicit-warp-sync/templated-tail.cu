// case: implicit-warp-sync
// why: The unrolled tail goes through a volatile alias, with no sync between its steps.
#include <cuda_runtime.h>

template <unsigned Block>
__global__ void smallest(const int* x, int* out) {
  __shared__ int best[Block];
  const unsigned t = threadIdx.x;
  best[t] = x[blockIdx.x * Block + t];
  __syncthreads();
  if (t < 4) {  // allow: implicit-warp-sync
    volatile int* v = best;  // allow: implicit-warp-sync
    if (Block >= 8) v[t] = min(v[t], v[t + 4]);  // allow: implicit-warp-sync
    if (Block >= 4) v[t] = min(v[t], v[t + 2]);  // expect: implicit-warp-sync
    if (Block >= 2) v[t] = min(v[t], v[t + 1]);  // allow: implicit-warp-sync
  }
  if (t == 0) out[blockIdx.x] = best[0];  // allow: implicit-warp-sync
}

void launch(const int* x, int* out, int blocks) { smallest<8><<<blocks, 8>>>(x, out); }
