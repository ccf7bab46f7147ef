// case: shared-size-exceeded -- --target gfx942
// why: The double instance needs 96 * 96 * 8 = 73728 bytes of 65536.
#include <cuda_runtime.h>

#define DISPATCH_FLOATING(wide, ...) \
  if (wide) { using scalar_t = double; __VA_ARGS__(); } else { using scalar_t = float; __VA_ARGS__(); }

template <typename T>
__global__ void transpose(T *x) { // allow: shared-size-exceeded
  __shared__ T tile[96][96]; // expect: shared-size-exceeded
  for (int r = 0; r < 96; ++r) tile[r][threadIdx.x] = x[r * 96 + threadIdx.x];
  __syncthreads();
  for (int r = 0; r < 96; ++r) x[r * 96 + threadIdx.x] = tile[threadIdx.x][r];
}

void run(void *x, bool wide) {
  DISPATCH_FLOATING(wide, [&] { transpose<scalar_t><<<1, 96>>>(static_cast<scalar_t *>(x)); }) // allow: shared-size-exceeded
}
