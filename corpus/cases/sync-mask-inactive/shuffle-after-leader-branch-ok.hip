// case: sync-mask-inactive -- --target gfx942
// why: All lanes have joined again when the shuffle runs.
#include <hip/hip_runtime.h>

__global__ void reserve(int* cursor, int* slots) {
  const int lane = threadIdx.x % warpSize;
  int base = 0;
  if (lane == 0) base = atomicAdd(cursor, warpSize);
  slots[threadIdx.x] = __shfl_sync(~0ull, base, 0) + lane;
}

void run(int* cursor, int* slots) { reserve<<<1, 256>>>(cursor, slots); }
