// case: shuffle-default-width
// why: The scan passes its width but the carry does not, so the second group of a wave takes the first group's.
#include <cuda_runtime.h>

struct RowScan {
  static constexpr int WARP_THREADS = 32;  // allow: shuffle-default-width
  __device__ static void run(int* row, int cols) {
    const int lane = threadIdx.x % WARP_THREADS;  // allow: shuffle-default-width
    int carry = 0;
    for (int c = 0; c < cols; c += WARP_THREADS) {
      int v = row[c + lane];
      for (int d = 1; d < WARP_THREADS; d *= 2) {
        const int up = __shfl_up_sync(0xffffffff, v, d, WARP_THREADS);
        if (lane >= d) v += up;
      }
      row[c + lane] = v + carry;
      carry += __shfl_sync(0xffffffff, v, WARP_THREADS - 1);  // expect: shuffle-default-width
    }
  }
};

__global__ void scan_rows(int* a, int cols) { RowScan::run(a + (threadIdx.x / 32) * cols, cols); }  // allow: shuffle-default-width
