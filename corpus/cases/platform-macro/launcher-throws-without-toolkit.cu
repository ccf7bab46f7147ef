// case: platform-macro
// why: The toolkit version is 0 on AMD, so the launcher only throws.
#include <cuda.h>
#include <cuda_runtime.h>
#include <stdexcept>

__global__ void quantise(const float *x, signed char *q) { q[threadIdx.x] = (signed char)x[threadIdx.x]; }

void launch_quantise(const float *x, signed char *q) {
#if defined(CUDA_VERSION) && CUDA_VERSION >= 11080 // expect: platform-macro
  quantise<<<1, 256>>>(x, q);
#else
  throw std::runtime_error("quantise needs CUDA 11.8");
#endif
}
