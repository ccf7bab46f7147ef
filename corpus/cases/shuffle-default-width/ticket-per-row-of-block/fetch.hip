// case: shuffle-default-width
// why: The block is 32 wide, so on 64 lanes the odd rows receive the ticket of the row above.
#include <hip/hip_runtime.h>
#include "broadcast.h"

constexpr int kRowLanes = 32;  // allow: shuffle-default-width

__global__ void fetch(int* next, float* jobs) {
  int job = 0;
  if (threadIdx.x == 0) job = atomicAdd(next, 1);  // allow: shuffle-default-width
  job = util::from_leader(job);  // allow: shuffle-default-width
  jobs[job * kRowLanes + threadIdx.x] = 0.0f;
}

void run(int* next, float* jobs, int blocks) {
  dim3 threads(kRowLanes, 8);  // allow: shuffle-default-width
  fetch<<<blocks, threads>>>(next, jobs);  // allow: shuffle-default-width
}
