// case: divergent-barrier
// why: Ten rows are dealt to four thread rows, so two of them pass the barrier once more than the others.
#include <cuda_runtime.h>
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void mirror_rows(float* a) {
  __shared__ float s[4][64];
  const cg::thread_block cta = cg::this_thread_block();
  for (int r = cta.thread_index().y; r < 10; r += 4) {  // allow: divergent-barrier
    s[threadIdx.y][threadIdx.x] = a[r * 64 + threadIdx.x];
    cg::sync(cta);  // expect: divergent-barrier
    a[r * 64 + threadIdx.x] = s[threadIdx.y][63 - threadIdx.x];
  }
  cta.sync();  // allow: divergent-barrier
  if (threadIdx.y == 0) a[640 + threadIdx.x] = s[3][threadIdx.x];
}

void run(float* a) { mirror_rows<<<1, dim3(64, 4)>>>(a); }  // allow: divergent-barrier
