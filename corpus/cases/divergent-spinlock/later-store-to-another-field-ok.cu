// case: divergent-spinlock
// why: Each lane waits for another GPU. Its own later store goes to another field of the structure.
struct Signals {
  unsigned rounds[8];
  unsigned arrived[8];
};
__global__ void meet(volatile Signals* own, unsigned round) {
  if (threadIdx.x < 8) {
    while (own->arrived[threadIdx.x] != round) {}
    own->rounds[threadIdx.x] = round + 1;
  }
}
