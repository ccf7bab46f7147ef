// case: divergent-barrier
// why: Both spellings of the block's own barrier sit under tests of the thread's rank.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__device__ void publish(const cg::thread_block& block, float* stage, float v) {
  if (block.thread_rank() < 64) {  // allow: divergent-barrier
    stage[block.thread_rank()] = v;
    cg::sync(block);  // expect: divergent-barrier
  }
}

__global__ void spread(float* x) {
  __shared__ float stage[64];
  cg::thread_block block = cg::this_thread_block();
  publish(block, stage, x[block.thread_rank()]);  // allow: divergent-barrier
  if (block.thread_rank() % 2 == 0) block.sync();  // expect: divergent-barrier
  x[block.thread_rank()] = stage[block.thread_rank() % 64];
}
