// case: implicit-warp-sync
// why: A fence orders one thread's accesses but makes no lane wait.
#include <cuda_runtime.h>

struct Scratch {
  int counts[8][32];
};

__global__ void previous_count(int* x) {
  __shared__ Scratch scratch;
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  scratch.counts[warp][lane] = x[threadIdx.x];  // allow: implicit-warp-sync
  __threadfence_block();
  x[threadIdx.x] = lane > 0 ? scratch.counts[warp][lane - 1] : 0;  // expect: implicit-warp-sync
}
