// case: warp-size-constexpr
// why: warpSize is not a constant on HIP 7, so it cannot size a member array.
#include <cuda_runtime.h>

template <typename T, int THREADS>
struct BlockTotals {
  struct TempStorage {
    T per_wave[(THREADS + warpSize - 1) / warpSize];  // expect: warp-size-constexpr
  };
};

__global__ void clear(float* out) {
  __shared__ BlockTotals<float, 256>::TempStorage storage;  // allow: warp-size-constexpr
  if (threadIdx.x == 0) *out = storage.per_wave[0] = 0.0f;
}
