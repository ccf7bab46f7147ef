// case: divergent-spinlock
// why: The array is volatile through its structure, and each lane waits for the lane before it.
struct Chain {
  unsigned done[65];
};
__global__ void in_turn(volatile Chain* chain) {
  while (!chain->done[threadIdx.x]) {}  // expect: divergent-spinlock
  chain->done[threadIdx.x + 1] = 1;
}
