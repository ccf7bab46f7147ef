// Lanes swap values through volatile shared memory, just after the odd ones were held up in a branch.
// Prints how many read their neighbour's slot before it was written.
#include "harness.h"

__global__ void swap_pairs(int *stale, int pauses) {
  __shared__ volatile int slot[32];
  int tid = threadIdx.x;
  slot[tid] = 0;
  __syncwarp();
  for (int left = tid % 2 * pauses; left > 0; --left) __nanosleep(1000);
  slot[tid] = 1;
#ifdef ORDERED
  __syncwarp();
#endif
  if (slot[tid ^ 1] == 0) atomicAdd(stale, 1);
}

int main() {
  int *stale = counting<int>(1);
  swap_pairs<<<64, 32>>>(stale, 1000);
  print(stale, 1);
}
