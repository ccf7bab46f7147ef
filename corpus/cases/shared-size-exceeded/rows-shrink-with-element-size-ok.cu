// case: shared-size-exceeded
// why: Both instances hold 32768 bytes, since the row count follows the element's size.
#include <cuda_runtime.h>

template <typename T, int Rows = (sizeof(T) == 8 ? 16 : 64)>
__global__ void flip(T *x) {
  __shared__ T tile[Rows][256];
  for (int r = 0; r < Rows; ++r) tile[r][threadIdx.x] = x[r * 256 + threadIdx.x];
  __syncthreads();
  for (int r = 0; r < Rows; ++r) x[r * 256 + threadIdx.x] = tile[r][255 - threadIdx.x];
}

void run(double *d, short *s) {
  flip<double><<<1, 256>>>(d);
  flip<short><<<1, 256>>>(s);
}
