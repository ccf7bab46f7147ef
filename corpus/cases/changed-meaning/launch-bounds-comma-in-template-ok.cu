// case: changed-meaning
// why: The comma belongs to a call and to template arguments; there is one bound.
#include <cuda_runtime.h>

constexpr int threads_for(int warps, int lanes) { return warps * lanes; }
template <int X, int Y> struct Shape { static constexpr int kSize = X * Y; };

__global__ void __launch_bounds__(threads_for(4, 64)) first(float *x) { x[threadIdx.x] = 0.f; }
__global__ void __launch_bounds__((Shape<16, 16>::kSize)) second(float *x) { x[threadIdx.x] = 1.f; }
