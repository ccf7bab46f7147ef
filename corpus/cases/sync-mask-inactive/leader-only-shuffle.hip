// case: sync-mask-inactive -- --target gfx942
// why: Only lane 0 is at the shuffle, but the mask names all 64 lanes.
#include <hip/hip_runtime.h>

__global__ void reserve(int* cursor, int* slots) {
  const int lane = threadIdx.x % warpSize;  // allow: sync-mask-inactive
  int base = 0;
  if (lane == 0) {  // allow: sync-mask-inactive
    base = atomicAdd(cursor, warpSize);
    base = __shfl_sync(~0ull, base, 0);  // expect: sync-mask-inactive
  }
  slots[threadIdx.x] = base + lane;
}
