// case: divergent-spinlock
// why: The store is part of the loop, so no lane waits for one that stands after it.
__global__ void skip(const int* tiles, int pos, int* out) {
  __shared__ volatile int window[32];
  int base = 0;
  window[threadIdx.x] = -1;
  __syncwarp();
  while (window[31] < pos) {
    base += 32;
    window[threadIdx.x] = tiles[base + threadIdx.x];
  }
  out[threadIdx.x] = base;
}
